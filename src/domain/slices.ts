/** At least one. */
export type Some<Item> = [Item, ...Item[]];

/** Consecutive runs of at most `size` items. */
export function slices<Item>(items: readonly Item[], size: number): Some<Item>[] {
  const starts = Array.from({ length: Math.ceil(items.length / size) }, (_, index) => index * size);
  return starts.map((start) => items.slice(start, start + size) as Some<Item>);
}
