/**
 * Changes state in place and remembers how to put it back. A batch is decided on the cached state itself,
 * so its cost follows what it touches and not the size of the account.
 */
export class UndoLog {
  /** For events that are already durable: nothing is remembered. */
  static readonly NONE = new UndoLog(false);

  readonly #steps: (() => void)[] | undefined;

  constructor(remembers = true) {
    this.#steps = remembers ? [] : undefined;
  }

  assign<Target, Key extends keyof Target>(target: Target, key: Key, value: Target[Key]): void {
    const before = target[key];
    this.#steps?.push(() => (target[key] = before));
    target[key] = value;
  }

  set<Key, Value>(map: Map<Key, Value>, key: Key, value: Value): void {
    this.#rememberEntry(map, key);
    map.set(key, value);
  }

  delete<Key>(map: Map<Key, unknown>, key: Key): void {
    if (!map.has(key)) return;
    this.#rememberEntry(map, key);
    map.delete(key);
  }

  insert<Item>(list: Item[], index: number, item: Item): void {
    this.#steps?.push(() => list.splice(index, 1));
    if (index === list.length) list.push(item);
    else list.splice(index, 0, item);
  }

  remove(list: unknown[], index: number): void {
    const removed = list.splice(index, 1);
    this.#steps?.push(() => list.splice(index, 0, ...removed));
  }

  /** Puts several items in the place of one. */
  expand<Item>(list: Item[], index: number, items: readonly Item[]): void {
    const removed = list.splice(index, 1, ...items);
    this.#steps?.push(() => list.splice(index, items.length, ...removed));
  }

  rollBack(): void {
    for (let step = this.#steps?.pop(); step; step = this.#steps?.pop()) step();
  }

  #rememberEntry<Key, Value>(map: Map<Key, Value>, key: Key): void {
    if (!this.#steps) return;
    const before = map.get(key);
    this.#steps.push(before === undefined ? () => map.delete(key) : () => map.set(key, before));
  }
}
