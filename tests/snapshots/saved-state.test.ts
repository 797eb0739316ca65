import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { lotList, type Lot } from '../../src/domain/account/lots.js';
import { decimal } from '../../src/domain/decimal.js';
import { AS_ADDED, LongList } from '../../src/domain/long-list.js';
import { LongMap } from '../../src/domain/long-map.js';
import { UndoLog } from '../../src/domain/undo-log.js';
import { decode, encode } from '../../src/ledger/snapshots/codec.js';
import { firstDifference } from '../../src/ledger/snapshots/comparison.js';
import { loadState, saveState } from '../../src/ledger/snapshots/saved-state.js';
import { tinyPages } from './support.js';

const SEEDED = { seed: 20, numRuns: 40 };

const stepsOf = <Change>(change: fc.Arbitrary<Change>) =>
  fc.array(
    fc.record({
      changes: fc.array(change, { maxLength: 12 }),
      then: fc.constantFrom('keep', 'undo', 'save', 'save', 'load'),
    }),
    { minLength: 20, maxLength: 40 },
  );

/** Makes each change to a long collection and to a plain one. In between it saves, loads and undoes. */
function play<Long, Plain, Change>(
  steps: { changes: Change[]; then: string }[],
  [long, plain]: [Long, Plain],
  apply: (change: Change, long: Long, plain: Plain, undo: UndoLog) => void,
  check: (long: Long, plain: Plain) => void,
) {
  const pages = tinyPages();
  for (const { changes, then } of steps) {
    const [undo, changed] = [new UndoLog(), structuredClone(plain)];
    for (const change of changes) apply(change, long, changed, undo);
    if (then === 'undo') undo.rollBack();
    else plain = changed;
    if (then === 'save') saveState(long, pages);
    if (then === 'load') long = loadState(saveState(long, pages), pages.pages) as Long;
    check(long, plain);
  }
  const all = [saveState(long, pages), ...pages.texts.values()].join();
  for (const page of pages.texts.keys())
    assert.match(all, new RegExp(`["@]${page}:`), `page ${page} is left over`);
}

test('a long map answers as a plain one, whatever has been saved', () => {
  const odd = ['', '\n', '\t"k1"\t', '\n"k1"', '__proto__', '张', '\ud800', '@1:x'];
  const keys = [...odd, ...Array.from({ length: 60 }, (_, index) => `k${index}`)];
  const value = fc.oneof(fc.nat(), fc.constantFrom(...odd, 'long '.repeat(20), undefined, undefined));
  fc.assert(
    fc.property(stepsOf(fc.tuple(fc.constantFrom(...keys), value)), (steps) =>
      play(
        steps,
        [new LongMap<string | number>(), new Map()],
        ([key, given], long, plain, undo) => {
          if (given === undefined) {
            long.delete(key, undo);
            plain.delete(key);
          } else {
            long.set(key, given, undo);
            plain.set(key, given);
          }
        },
        (long, plain) => {
          for (const key of keys) assert.is(long.get(key), plain.get(key));
          assert.equal(long.keys(), [...plain.keys()].sort());
        },
      ),
    ),
    SEEDED,
  );
});

test('a sorted long list answers as a plain one', () => {
  const lotOf = (number: number, qty = 1): Lot => ({
    lot_id: `L${1000 + number}`,
    confirmed_at: '2025-01-01',
    qty: '9.00',
    remain_qty: `${qty}.00`,
  });
  fc.assert(
    fc.property(stepsOf(fc.tuple(fc.nat(150), fc.nat(3))), (steps) =>
      play(
        steps,
        [lotList(), new Map<string, Lot>()],
        ([number, qty], long, plain, undo) => {
          const lot = lotOf(number, qty);
          if (qty === 0) {
            long.remove(lot, undo);
            plain.delete(lot.lot_id);
          } else {
            long.put(lot, undo);
            plain.set(lot.lot_id, lot);
          }
        },
        (long, plain) => {
          const lots = [...plain.keys()].sort().map((id) => plain.get(id)!);
          assert.is(
            JSON.stringify([[...long], [...long.reversed()], [...long.from(lotOf(70))], long.slice(5, 25)]),
            JSON.stringify([
              lots,
              lots.toReversed(),
              lots.filter(({ lot_id }) => lot_id >= 'L1070'),
              lots.slice(5, 25),
            ]),
          );
          for (let number = 0; number <= 150; number += 7)
            assert.equal(long.get(lotOf(number)), plain.get(lotOf(number).lot_id));
          assert.equal([long.length, long.last()], [lots.length, lots.at(-1)]);
        },
      ),
    ),
    SEEDED,
  );
});

test('a list that grows at its end answers as a plain one', () => {
  fc.assert(
    fc.property(stepsOf(fc.nat(60)), (steps) =>
      play(
        steps,
        [new LongList<number>(AS_ADDED), [] as number[]],
        (number, long, plain, undo) => {
          if (number === 0) long.replaceAll([...plain.splice(0, Infinity, ...plain.slice(3))].slice(3), undo);
          else if (number < 10 && plain.length > 0) {
            long.replaceLast(number, undo);
            plain.splice(-1, 1, number);
          } else {
            long.push(number, undo);
            plain.push(number);
          }
        },
        (long, plain) => assert.equal([long.length, [...long]], [plain.length, plain]),
      ),
    ),
    SEEDED,
  );
});

test('a snapshot of 20,000 lots and keys is about as small as one of 200, and a lookup reads few pages', () => {
  const pages = { ...tinyPages(), limits: { inlineChars: 2048, pageChars: 8192, itemsPerPage: 128 } };
  const state = { lots: lotList(), keys: new LongMap<number>() };
  let largest = 0;
  for (let trade = 0; trade < 20_000; trade++) {
    const lot = {
      lot_id: `L${100_000 + trade}`,
      confirmed_at: '2025-01-01',
      qty: '1.00',
      remain_qty: '1.00',
    };
    state.lots.put(lot, UndoLog.NONE);
    state.keys.set(`key-${trade}`, trade, UndoLog.NONE);
    if (trade % 50 === 0) largest = Math.max(largest, saveState(state, pages).length);
  }
  assert.ok(largest < 10_000, `${largest} characters`);
  let reads = 0;
  const loaded = loadState(saveState(state, pages), {
    read: (ref, parse) => (reads++, pages.pages.read(ref, parse)),
  }) as typeof state;
  assert.equal(
    [loaded.keys.get('key-7'), loaded.keys.get('new'), loaded.lots.length],
    [7, undefined, 20_000],
  );
  assert.ok(reads <= 8, `${reads} pages`);
});

test('what JSON lacks comes back, and an object that was held twice is one again', () => {
  const order = { qty: '1.00' };
  const state = {
    amounts: [decimal('12345678901234567.89'), -5n, -Infinity, undefined, null, []],
    orders: new Map([['G1', order]]),
    inTurn: [order],
    closures: new Set(['2026-01-01']),
  };
  const back = decode(encode(state)) as typeof state;
  assert.equal(back, state);
  assert.is(back.inTurn[0], back.orders.get('G1'));
  assert.throws(() => encode({ at: new Date() }), /cannot hold a Date/);
});

test('the comparison names the first field that differs, on either side', () => {
  const stateWith = (keys: Record<string, number>, reserved = '1') => {
    const map = new LongMap<number>();
    for (const [key, revision] of Object.entries(keys)) map.set(key, revision, UndoLog.NONE);
    return { keys: map, reserved: decimal(reserved) };
  };
  const state = stateWith({ a: 1, b: 2 });
  assert.is(firstDifference(state, { ...stateWith({ b: 2, a: 1 }), unset: undefined }), undefined);
  assert.equal(firstDifference(state, stateWith({ a: 1 })), ['keys', 'b']);
  assert.equal(firstDifference(state, stateWith({ a: 1, b: 2, c: 3 })), ['keys', 'c']);
  assert.equal(firstDifference(state, stateWith({ a: 1, b: 2 }, '1.01')), ['reserved']);
});

test.run();
