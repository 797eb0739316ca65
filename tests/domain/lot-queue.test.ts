import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { lotList, oldestFirst, putLots, type Lot } from '../../src/domain/account/lots.js';
import { UndoLog } from '../../src/domain/undo-log.js';

const lotsOf = (count: number): Lot[] =>
  Array.from({ length: count }, (_, index) => ({
    lot_id: `L${String(index).padStart(6, '0')}`,
    confirmed_at: '2025-01-01',
    qty: '1.00',
    remain_qty: '1.00',
  }));

test('many lots leave from behind the oldest, and return, without a shift for each', () => {
  const all = lotsOf(5000);
  const queue = { lots: lotList([...all]) };
  const undo = new UndoLog();
  let shifts = 0;
  undo.remove = (list, index) => (shifts++, UndoLog.prototype.remove.call(undo, list, index));
  const sold = all.slice(1, 4998);
  const halfSold = { ...all[4998]!, remain_qty: '0.50' };

  putLots(queue, [...sold.map((lot) => ({ ...lot, remain_qty: '0.00' })), halfSold], undo);
  assert.equal([...oldestFirst(queue)], [all[0], halfSold, all[4999]]);
  assert.ok(shifts <= 1000, `${shifts} shifts`);

  putLots(queue, sold, undo);
  assert.equal([...oldestFirst(queue)], all.with(4998, halfSold));

  undo.rollBack();
  assert.equal([...oldestFirst(queue)], all);
});

test.run();
