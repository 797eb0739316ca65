import * as assert from 'uvu/assert';
import { assertVerifies, evening, place, sheetOf } from '../day-end/steps.js';
import { refusal, resultOf } from '../support/ledger.js';
import { assertHas, convert, eventTypes, holdingOf, redeem, scenarios } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, STOCK } from '../support/seed.js';

const scenario = scenarios('reversals');
const why = { reason: 'keyed twice' };

scenario('a redemption is reversed once, from today, and its shares are as old as before', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', 400, '900']]);
  const { group_id } = await resultOf(ledger.trade(redeem('1000')));
  ledger.clock.set('2026-03-04T10:00:00');
  const [first, second] = await Promise.all([ledger.reverse(group_id, why), ledger.reverse(group_id, why)]);
  assertHas(first, { status: 'reversed', reversed_on: '2026-03-04', net_amount: '1030.00' });
  for (const result of [
    second,
    await ledger.reverse(group_id, why),
    (await ledger.trades(CUSTOMER)).items[0],
  ])
    assert.equal(result, first);
  assert.is((await eventTypes(ledger, group_id)).filter((type) => type === 'TradeReversed').length, 1);
  assert.equal((await ledger.holdings(CUSTOMER, { as_of: '2026-03-03' })).items, []);
  const cashThrough = async (to: string) =>
    (await ledger.report({ from: '2026-03-02', to })).funds[0].net_cash;
  assert.equal([await cashThrough('2026-03-03'), await cashThrough('2026-03-04')], ['-1030.00', '0.00']);
  assertHas(await holdingOf(ledger), { qty: '1000.00', cost_amount: '900.00' });
  assertHas(await resultOf(ledger.trade(redeem('1000'))), { redeem_fee: '0.00' });
  assert.match(await sheetOf(ledger, group_id), 'Reversed on 2026-03-04');
  await assertVerifies(ledger);
});

scenario(
  'an order can be reversed only once it is completed, and both funds are then as they were',
  async (ledger) => {
    await seedCustomer(ledger, CUSTOMER, [
      [BOND, '300', 100, '250'],
      [BOND, '200', 3, '260'],
    ]);
    const groupId = await place(ledger, convert('400'));
    await refusal(ledger.reverse(groupId, why), 'STATE_CONFLICT');
    await evening(ledger, '2026-03-02', { [BOND]: '1.03', [STOCK]: '0.95' });
    await ledger.confirm({ date: '2026-03-02' });
    await ledger.reverse(groupId, why);
    const { items } = await ledger.holdings(CUSTOMER);
    assert.equal(
      items.map(({ qty, cost_amount }) => [qty, cost_amount]),
      [['500.00', '510.00']],
    );
    assert.equal((await ledger.holdings(CUSTOMER, { as_of: '2026-03-02' })).items, items);
    await sheetOf(ledger, groupId);
    await assertVerifies(ledger);
  },
);

scenario.run();
