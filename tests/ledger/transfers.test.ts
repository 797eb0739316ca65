import * as assert from 'uvu/assert';
import { assertVerifies, confirmAsPlanned, evening, KILLED, onNode, sheetOf } from '../day-end/steps.js';
import { dividendOf } from '../support/example.js';
import { refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, holdingOf, logPosition, redeem, scenarios } from '../support/scenario.js';
import { BOND, CUSTOMER, seedAction, seedCustomer, seedDistributors } from '../support/seed.js';

const scenario = scenarios('transfers');
const HEIR = 'HEIR';
const bequest = {
  from_customer_id: CUSTOMER,
  to_customer_id: HEIR,
  product_id: BOND,
  qty: '600',
  reason: 'inheritance',
  client_request_id: 'will',
} as const;

async function seedFamily(ledger: TestLedger) {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '1000', '2024-05-06', '900']]);
  await seedCustomer(ledger, HEIR);
}

const shares = (ledger: TestLedger, as_of?: string) =>
  Promise.all([CUSTOMER, HEIR].map(async (id) => (await ledger.holdings(id, { as_of })).items[0]?.qty));

/** The node dies after that many appends. */
function cutAfter(ledger: TestLedger, appends: number) {
  let left = appends;
  return onNode(
    ledger,
    async (_stream, send) => (left-- > 0 ? send() : KILLED),
    (node) => node.transfer(bequest),
  );
}

scenario('an heir keeps the lots’ dates and cost, and the past stays the sender’s alone', async (ledger) => {
  await seedFamily(ledger);
  const december = { from: '2025-12-01', to: '2025-12-31' };
  const closed = await ledger.report(december);
  const { result } = await ledger.transfer(bequest);
  assert.equal(await ledger.report(december), closed);
  assertHas(result, { status: 'completed', date: '2026-03-02', cost_amount: '540.00' });
  assert.equal(await shares(ledger, '2025-12-31'), ['1000.00', undefined]);
  assert.equal(await shares(ledger, '2026-03-02'), ['400.00', '600.00']);
  assertHas((await ledger.lots(HEIR)).items[0], { confirmed_at: '2024-05-06' });
  assertHas(await resultOf(ledger.trade(redeem('600', { customer_id: HEIR }))), { redeem_fee: '0.00' });
  assert.equal(await ledger.transfer(bequest), { result, replayed: true });
  await refusal(ledger.transfer({ ...bequest, qty: '1' }), 'IDEMPOTENCY_KEY_REUSED');
  for (const groupId of [result.transfer_id, result.receipt_id])
    assert.match(await sheetOf(ledger, groupId), '540.00');
  await assertVerifies(ledger);
});

scenario('custody moves one customer’s shares to another distributor', async (ledger) => {
  await seedFamily(ledger);
  await seedDistributors(ledger, '002');
  await ledger.transfer({
    ...bequest,
    reason: 'custody',
    to_customer_id: undefined,
    to_distributor_id: '002',
  });
  const holding = await holdingOf(ledger);
  assertHas(holding, { qty: '1000.00', cost_amount: '900.00' });
  assertHas(holding?.by_distributor[0], { distributor_id: '002', qty: '600.00' });
  await assertVerifies(ledger);
});

scenario('the receiver is checked before anything is stored', async (ledger) => {
  await seedFamily(ledger);
  await ledger.setAccountStatus(HEIR, { status: 'closed', reason: 'moved away' });
  const before = await logPosition(ledger);
  await refusal(ledger.transfer(bequest), 'ACCOUNT_CLOSED');
  await refusal(ledger.transfer({ ...bequest, to_customer_id: 'NOBODY' }), 'CUSTOMER_NOT_FOUND');
  await refusal(
    ledger.transfer({ ...bequest, reason: 'custody', to_customer_id: CUSTOMER, to_distributor_id: '9' }),
    'DISTRIBUTOR_NOT_FOUND',
  );
  assert.is(await logPosition(ledger), before);
});

for (const appends of [0, 1, 2]) {
  scenario(
    `a transfer that is cut after ${appends} appends ends once, even when it is sent twice at once`,
    async (ledger) => {
      await seedFamily(ledger);
      if (appends === 0) await refusal(cutAfter(ledger, appends), 'LEDGER_UNAVAILABLE');
      else assertHas((await cutAfter(ledger, appends)).result, { status: 'in_transit' });
      const { funds } = await ledger.report({ from: '2026-03-02', to: '2026-03-02' });
      assertHas(funds[0], { closing_qty: '1000.00', in_transit_qty: appends === 1 ? '600.00' : '0.00' });
      await assertVerifies(ledger);
      await Promise.all([ledger.transfer(bequest), cutAfter(ledger, Infinity)]);
      assert.equal(await shares(ledger), ['400.00', '600.00']);
      await assertVerifies(ledger);
    },
  );
}

scenario('the credit is never refused: it reopens an account that was closed meanwhile', async (ledger) => {
  await seedFamily(ledger);
  await cutAfter(ledger, 1);
  await ledger.setAccountStatus(HEIR, { status: 'closed', reason: 'empty' });
  await ledger.transfer(bequest);
  assertHas(await ledger.customer(HEIR), { status: 'active' });
  await assertVerifies(ledger);
});

scenario('the evening run completes a transfer first, so its shares get their dividend', async (ledger) => {
  await seedFamily(ledger);
  await cutAfter(ledger, 1);
  const date = '2026-03-03';
  await seedAction(ledger, BOND, dividendOf(date, '0.1'));
  await evening(ledger, date, { [BOND]: '1' });
  const dry = await ledger.confirm({ date, dry_run: true });
  assertHas(dry.actions[0], { cash_paid: '40.00', waiting_count: 1 });
  assertHas(dry.days[0], { outstanding_qty: '1000.00' });
  await refusal(ledger.confirm({ date, plan: dry.plan }), 'STATE_CONFLICT');
  assertHas((await confirmAsPlanned(ledger, { date })).actions[0], {
    cash_paid: '100.00',
    status: 'finished',
  });
  await assertVerifies(ledger);
});

scenario.run();
