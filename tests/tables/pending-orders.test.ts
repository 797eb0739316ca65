import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { PendingOrders } from '../../src/stores/tables/queries/pending-orders.js';

const order = (trade_date, customer_id, group_id, to_product_id = 'B') =>
  ({ trade_date, customer_id, group_id, from_product_id: null, to_product_id }) as any;

test("a customer's orders come together, across days and pages", () => {
  const orders = new PendingOrders();
  orders.add([order('2026-03-02', 'C1', 'a'), order('2026-03-02', 'C3', 'b')]);
  orders.add([order('2026-03-02', 'C3', 'c'), order('2026-03-03', 'C2', 'd', 'S')]);
  orders.add([order('2026-03-03', 'C3', 'e'), order('2026-03-04', 'C0', 'f', 'S')]);
  const groups = (through) =>
    Array.from(
      orders.byCustomer(through),
      ([id, own]) => `${id} ${own.map((each) => each.group_id).join('')}`,
    );
  assert.equal(groups('2026-03-03'), ['C1 a', 'C2 d', 'C3 bce']);
  assert.equal(groups('2026-03-04'), ['C0 f', 'C1 a', 'C2 d', 'C3 bce']);
  assert.equal(Object.fromEntries(orders.firstDates), { B: '2026-03-02', S: '2026-03-03' });
  const rest = orders.filter(({ group_id }) => group_id > 'd');
  assert.equal([rest.count, rest.dates], [2, ['2026-03-03', '2026-03-04']]);
  assert.equal(Object.fromEntries(rest.firstDates), { B: '2026-03-03', S: '2026-03-04' });
});

test.run();
