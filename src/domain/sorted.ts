/** The index of the first item that is not `before`, in a list where all such items come last. */
export function partitionPoint<Item>(
  list: readonly Item[],
  before: (item: Item) => boolean,
  from = 0,
): number {
  let low = from;
  for (let high = list.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (before(list[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Byte order, for ids and ISO dates. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
