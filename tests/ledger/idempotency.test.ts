import * as assert from 'uvu/assert';
import { openTestLedger, refusal, resultOf } from '../support/ledger.js';
import { assertHas, convert, holdingOf, logPosition, redeem, scenarios } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFund, seedNav } from '../support/seed.js';

const scenario = scenarios('idempotency');
const keyed = { client_request_id: 'a-1' };

scenario('a repeat gives the first answer, on any node and whatever has changed since', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const first = await ledger.trade(convert('100', keyed));
  assert.match(first.result.group_id, /^CNV-CUST-1001-[0-9a-f]{20}$/);
  ledger.clock.set('2027-03-02T10:00:00');
  await seedNav(ledger, BOND, '2027-03-01', '1.2');
  await seedFund(ledger, BOND, { nav: null, can_redeem: false });
  const before = await logPosition(ledger);
  const other = await openTestLedger({ settings: ledger.env });
  for (const node of [ledger, other]) {
    assert.equal(await node.trade(convert(100.0 as never, keyed)), { result: first.result, replayed: true });
    assert.equal(await node.group(first.result.group_id), first.result);
  }
  assert.is(await logPosition(ledger), before);
  await other.close();
});

scenario('another request under a used key is refused, whatever its type or dealing', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const { group_id } = await resultOf(ledger.trade(convert('10', keyed)));
  await refusal(ledger.trade(convert('10.01', keyed)), 'IDEMPOTENCY_KEY_REUSED');
  await refusal(ledger.trade(convert('10', { ...keyed, fee_discount: '0.5' })), 'IDEMPOTENCY_KEY_REUSED');
  await refusal(ledger.trade(redeem('10', keyed)), 'IDEMPOTENCY_KEY_REUSED');
  await refusal(ledger.placeOrder(convert('10', keyed)), 'IDEMPOTENCY_KEY_REUSED');
  await refusal(ledger.group(group_id.replace('CNV', 'RED')), 'GROUP_NOT_FOUND');
  assertHas(await holdingOf(ledger), { qty: '90.00' });
});

scenario('a key belongs to one customer, is case-sensitive, and survives a refusal', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  await seedCustomer(ledger, 'C2', [[BOND, '100', 400]]);
  await refusal(ledger.trade(convert('101', keyed)), 'INSUFFICIENT_SHARES');
  for (const rest of [keyed, { client_request_id: 'A-1' }, { ...keyed, customer_id: 'C2' }, {}, {}]) {
    assertHas(await ledger.trade(convert('10', rest)), { replayed: false });
  }
  assertHas(await holdingOf(ledger), { qty: '60.00' });
});

scenario('one key twice in one batch is one trade and two equal answers', async (ledger) => {
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100', 400]]);
  const [first, second] = await Promise.all([
    ledger.trade(convert('10', keyed)),
    ledger.trade(convert('10', keyed)),
  ]);
  assert.equal(second, { result: first.result, replayed: true });
  assertHas(await holdingOf(ledger), { qty: '90.00' });
});

scenario.run();
