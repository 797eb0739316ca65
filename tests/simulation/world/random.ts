import { hash } from 'node:crypto';

export type Random = ReturnType<typeof seededRandom>;

/** Mulberry32, started from a hash so that neighbouring seeds have nothing in common. */
export function seededRandom(seed: number) {
  let state = hash('sha256', String(seed), 'buffer').readInt32LE();

  function next() {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  const between = (min: number, max: number) => min + Math.floor(next() * (max - min + 1));

  return {
    next,
    between,
    chance: (probability: number) => next() < probability,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)]!,
  };
}
