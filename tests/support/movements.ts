import { idOfTransfer } from '../../src/domain/kinds/transfer/decide.js';
import { transferSchema } from '../../src/domain/kinds/transfer/events.js';
import { dividendOf, MONEY, MONEY_FUND, splitOf } from './example.js';
import { CALLER, resultOf, type TestLedger } from './ledger.js';
import { convert, redeem } from './scenario.js';
import { BOND, seedAction, seedCustomer, seedFund, seedFunds, seedIncome, seedNav, STOCK } from './seed.js';

export const [MONDAY, TUESDAY, WEDNESDAY] = ['2026-03-02', '2026-03-03', '2026-03-04'];

/**
 * Two days with one of every movement. Each share costs 1.
 *
 * On Monday ann converts 10,000 of her 30,000 BOND, orders 100 more redeemed, and has both reversed. She gives cy 6,000.
 * On Tuesday BOND pays 0.05 a share, which bob reinvests at 1.0000, and STOCK splits in two under bob's order for 400.
 * MONEY earns 0.5000 and 0.6123. ann's income is carried, bob redeems all, and cy converts all to BOND.
 * Last, 1,000 BOND leave ann for dee and stay in transit, and dee's account is closed.
 */
export async function seedMovements(ledger: TestLedger) {
  const { core } = ledger.parts;
  const idOf = async (answer: ReturnType<TestLedger['trade']>) => (await resultOf(answer)).group_id;
  await seedFunds(ledger);
  await seedFund(ledger, MONEY, { ...MONEY_FUND, nav: '1', subscribe_fee_rate: '0.0030' });
  await seedCustomer(ledger, 'ann', [
    [BOND, '30000', 100],
    [MONEY, '10000', 100],
  ]);
  await seedCustomer(ledger, 'bob', [
    [BOND, '1000', 400],
    [STOCK, '1000.01', 400],
    [MONEY, '20000', 400],
  ]);
  await seedCustomer(ledger, 'cy', [[MONEY, '1000', 400]]);
  await seedCustomer(ledger, 'dee');

  const converted = await idOf(ledger.trade(convert('10000', { customer_id: 'ann' })));
  const ordered = await idOf(ledger.placeOrder(redeem('100', { customer_id: 'ann' })));
  ledger.clock.set(`${MONDAY}T20:00:00`);
  await seedNav(ledger, BOND, MONDAY, '1.03');
  await ledger.confirm({ date: MONDAY });
  for (const groupId of [converted, ordered]) await ledger.reverse(groupId, { reason: 'Keyed twice' });
  const gift = { from_customer_id: 'ann', product_id: BOND, reason: 'gift' } as const;
  const { result: given } = await ledger.transfer({
    ...gift,
    to_customer_id: 'cy',
    qty: '6000',
    client_request_id: 'g-1',
  });
  await ledger.setDividendMethod('bob', { product_id: BOND, method: 'reinvest' });
  await seedAction(ledger, BOND, dividendOf(TUESDAY, '0.0500'));
  await seedAction(ledger, STOCK, splitOf(TUESDAY, '2.0000'));
  await seedAction(ledger, STOCK, splitOf(WEDNESDAY, '1.123456789'));
  await ledger.withdrawAction({ product_id: STOCK, ex_date: WEDNESDAY });

  ledger.clock.set(`${TUESDAY}T20:00:00`);
  const scaled = await idOf(
    ledger.placeOrder(convert('400', { customer_id: 'bob', from_product_id: STOCK, to_product_id: BOND })),
  );
  await seedNav(ledger, BOND, TUESDAY, '1');
  await seedNav(ledger, STOCK, TUESDAY, '0.48');
  await ledger.confirm({ date: TUESDAY });
  await seedIncome(ledger, MONEY, { [MONDAY]: '0.5', [TUESDAY]: '0.6123' });
  const emptied = await idOf(ledger.trade(redeem('20000', { customer_id: 'bob', product_id: MONEY })));
  const switched = await idOf(
    ledger.trade(convert('1000', { customer_id: 'cy', from_product_id: MONEY, to_product_id: BOND })),
  );
  await ledger.carry({ date: TUESDAY });

  const request = transferSchema.parse({
    ...gift,
    to_customer_id: 'dee',
    qty: '1000',
    client_request_id: 'g-2',
  });
  const stuck = idOfTransfer(request);
  await core.execute('ann', { type: 'TransferOut', request }, CALLER, stuck);
  await ledger.setAccountStatus('dee', { status: 'closed', reason: 'Never used' });
  return { converted, ordered, given, scaled, emptied, switched, stuck };
}
