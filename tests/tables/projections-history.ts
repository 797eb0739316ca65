import { riskRules } from '../../src/domain/risk/rules.js';
import { CALLER, openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { BOND, EXAMPLE, seedCustomer, seedExample, seedFund, seedNav, STOCK } from '../support/seed.js';

export const AWKWARD_NAME = `O'Neil \\ "富" ? 🙂`;
export const LONGEST_ID = 'x'.repeat(32);
export const LONGEST_CALLER = { actor: '🙂'.repeat(100), traceId: 't'.repeat(64) };

/** A ledger whose log has two days of trades and orders, with every status but `failed`, `expired` and `reversed`. */
export async function openHistory(settings: Record<string, string> = {}) {
  const engine = { broken: false };
  const ledger = await openTestLedger({
    settings,
    riskRules: (...args) => {
      if (engine.broken) throw new Error('no rules today');
      return riskRules(...args);
    },
  });
  const trade = (input: Parameters<TestLedger['trade']>[0]) => resultOf(ledger.trade(input, CALLER));
  const order = async (qty: string) => (await resultOf(ledger.placeOrder({ ...rich, qty }, CALLER))).group_id;
  const rich = { ...EXAMPLE, customer_id: 'rich' };
  await seedExample(ledger);
  await seedCustomer(ledger, 'rich', [[BOND, '9000000', 400]], { name: AWKWARD_NAME });
  await seedCustomer(ledger, 'RICH', [[BOND, '1000', 400]], { risk_level: 'C1' });

  const example = (await trade({ ...EXAMPLE, client_request_id: 'a-1' })).group_id;
  const large = (await trade({ ...rich, qty: '600000.00' })).group_id;
  const risky = { ...EXAMPLE, customer_id: 'RICH', qty: '10.00' };
  await refusal(ledger.trade({ ...risky, client_request_id: 'blocked' }), 'SUITABILITY_BLOCKED');
  await refusal(ledger.trade({ ...risky, client_request_id: 'retried' }), 'SUITABILITY_BLOCKED');
  await ledger.putCustomer('RICH', { risk_level: 'C5', risk_expires_at: '2999-12-31' }, CALLER);
  const retried = (await trade({ ...risky, client_request_id: 'retried' })).group_id;
  const [confirmed, cancelled] = [await order('200.00'), await order('300.00')];
  ledger.clock.advance(60_000);
  await ledger.cancel(cancelled, CALLER);

  ledger.clock.set('2026-03-03T00:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.04');
  await seedNav(ledger, STOCK, '2026-03-02', '0.96');
  await ledger.confirm({ date: '2026-03-02' }, CALLER);
  const pending = [await order('1.00'), await order('2.00'), await order('3.00')];
  engine.broken = true;
  const redeem = { customer_id: 'rich', trade_type: 'redeem', product_id: BOND, qty: '100.00' } as const;
  const unscreened = (await trade(redeem)).group_id;
  engine.broken = false;
  await tradeAtTheLimits(ledger);
  await ledger.parts.tables.catchUp();
  return { ledger, example, large, retried, confirmed, cancelled, pending, unscreened };
}

/** The longest ids and texts, the highest rate, a NAV that is stale, and a profit near 10^17 times the cost. */
async function tradeAtTheLimits(ledger: TestLedger) {
  const fees = [{ min_hold_days: 0, max_hold_days: null, rate: '0.999999' }];
  const terms = { name: '🙂'.repeat(200), ta_code: '富'.repeat(200), subscribe_fee_rate: '0.999999' };
  await seedFund(ledger, LONGEST_ID, { ...terms, fees, nav: null });
  await seedNav(ledger, LONGEST_ID, '1900-01-01', '999998');
  await seedNav(ledger, LONGEST_ID, '1900-01-01', '999999.9999');
  await seedCustomer(ledger, LONGEST_ID, [[LONGEST_ID, '999999999', '1900-01-01', '0.01']], {
    name: terms.name,
  });
  const request = { customer_id: LONGEST_ID, product_id: LONGEST_ID, client_request_id: 'k'.repeat(64) };
  await ledger.trade({ ...request, trade_type: 'redeem', qty: '1000000.00' }, LONGEST_CALLER);
  const [alert] = (await ledger.alerts({ customer_id: LONGEST_ID })).items;
  await ledger.handleAlert(
    alert.alert_id,
    { decision: 'dismissed', note: '🙂'.repeat(4000) },
    LONGEST_CALLER,
  );
}
