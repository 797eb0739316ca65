/** At least one. */
export type Some<Item> = [Item, ...Item[]];

/** Consecutive runs of at most `size` items. */
export function slices<Item>(items: readonly Item[], size: number): Some<Item>[] {
  const starts = Array.from({ length: Math.ceil(items.length / size) }, (_, index) => index * size);
  return starts.map((start) => items.slice(start, start + size) as Some<Item>);
}

export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  groups = new Map<Key, Some<Item>>(),
): Map<Key, Some<Item>> {
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
