import type { RiskRules } from '../../src/domain/account/context.js';
import { changedWatchlistEntries, subscriptionFeeEvents } from '../../src/domain/catalog/changes.js';
import { dateOf } from '../../src/domain/dates.js';
import { LedgerError } from '../../src/domain/errors.js';
import type { TradeInput } from '../../src/domain/kinds/trade/requests.js';
import { riskRules } from '../../src/domain/risk/rules.js';
import { CALLER, openTestLedger, resultOf, type TestLedger } from '../support/ledger.js';
import { BOND, seedCustomer, seedFund, seedFunds, seedNav, STOCK } from '../support/seed.js';
import { seededOnce } from '../support/seeded.js';

export const MIXED = 'PROD-000001';
const FUNDS = [BOND, STOCK, MIXED];
const CUSTOMERS = ['CUST-1', 'CUST-2', 'CUST-3'];

export type Random = ReturnType<typeof seededRandom>;

export function seededRandom(seed: number) {
  let state = Math.imul(seed + 1, 2654435761);
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)]! };
}

const rules = { failing: false };
const flaky: RiskRules = (...given) => {
  if (rules.failing) throw new Error('The rules are "down" \\ 😀');
  return riskRules(...given);
};

/** What every seed starts with. */
async function firstWeek(ledger: TestLedger) {
  await open(ledger);
  await riskWork(ledger);
  await backOffice(ledger);
  await orderEndings(ledger);
}

const afterFirstWeek = seededOnce(firstWeek, { riskRules: flaky });

/** A closed week of dealing that has every type of account event, and `extraTrades` random trades a day. */
export async function busyLedger(seed: number, extraTrades = 6, settings?: Record<string, string>) {
  const ledger = await openTestLedger({ riskRules: flaky, settings: settings ?? (await afterFirstWeek()) });
  const random = seededRandom(seed);
  if (settings) await firstWeek(ledger);
  for (const day of ['03-09', '03-10', '03-11']) {
    ledger.clock.set(`2026-${day}T10:00:00`);
    for (let count = 0; count < extraTrades; count++) await randomTrade(ledger, random);
    await closeDay(ledger, random);
  }
  await seedNav(ledger, STOCK, '2026-03-10', '0.9876');
  await ledger.parts.tables.catchUp();
  return ledger;
}

async function open(ledger: TestLedger) {
  await seedFunds(ledger);
  await seedFund(ledger, MIXED, {
    nav: '2.1234',
    product_type: 'mixed',
    risk_level: 'R3',
    subscribe_fee_rate: '0.0050',
    share_rounding: 'down',
    diff_fee_mode: 'rate_diff',
    min_hold_qty: '100.00',
    min_hold_action: 'force_redeem',
  });
  const tiers = [
    { min_amount: '0.00', max_amount: '500000.00', rate: '0.0080', flat_fee: null },
    { min_amount: '500000.00', max_amount: null, rate: null, flat_fee: '1000.00' },
  ] as const;
  await ledger.parts.core.changeCatalog(CALLER, (catalog, now) =>
    subscriptionFeeEvents(catalog, STOCK, [{ change: tiers, effectiveFrom: null }], now),
  );
  for (const id of CUSTOMERS) {
    await seedCustomer(ledger, id, [
      [BOND, '3000.50', 400],
      [BOND, '900000', 20],
      [STOCK, '8000', 100],
      [MIXED, '5000', 4],
    ]);
  }
  await seedCustomer(ledger, 'CUST-LOW', [[MIXED, '1000', 40]], { name: '张 "三" \\ 😀', risk_level: 'C2' });
}

async function riskWork(ledger: TestLedger) {
  const buy = { customer_id: 'CUST-LOW', trade_type: 'subscribe', product_id: STOCK, amount: '100' } as const;
  await ledger.trade({ ...buy, client_request_id: 'blocked' }).catch(unlessRefused);
  await ledger.trade({ ...buy, client_request_id: 'retried' }).catch(unlessRefused);
  await ledger.putCustomer('CUST-LOW', { risk_level: 'C4', risk_expires_at: '2030-01-01' });
  await ledger.trade({ ...buy, client_request_id: 'retried' });
  await ledger.trade(convert('CUST-LOW', MIXED, BOND, '950', 'forced'));

  rules.failing = true;
  const large = await resultOf(ledger.trade(convert('CUST-1', BOND, STOCK, '600000', 'large')));
  const small = await resultOf(ledger.trade(convert('CUST-2', BOND, MIXED, '3500', 'small')));
  rules.failing = false;
  await ledger.trade(convert('CUST-1', STOCK, BOND, '10', 'between'));
  for (const { group_id } of [large, small]) await ledger.repair(group_id);

  await ledger.parts.core.changeCatalog(CALLER, (catalog) => {
    const entries = changedWatchlistEntries(catalog, [{ entry_id: 'W1', name: '张 "三" \\ 😀' }]);
    return [{ type: 'WatchlistUpdated', data: { entries } }];
  });
  await ledger.scanNames();
  const [alert] = (await ledger.alerts({ rule: 'AML' })).items;
  await ledger.handleAlert(alert!.alert_id, { decision: 'dismissed', note: 'Another person' });
}

async function backOffice(ledger: TestLedger) {
  const { freeze_id } = await ledger.freeze('CUST-2', {
    product_id: BOND,
    qty: '500',
    reason: 'Court order',
    client_request_id: 'case-7',
  });
  await ledger.freeze('CUST-3', { product_id: STOCK, qty: '1000', reason: 'Pledged' });
  await ledger.release('CUST-2', freeze_id);
  for (const qty of ['12.34', '-5.00']) {
    const adjustment = {
      adjustment_id: `A${qty}`,
      product_id: BOND,
      distributor_id: 'direct',
      qty,
      date: '2026-03-02',
      reason: 'Dividend',
    };
    await ledger.parts.core.execute('CUST-3', { type: 'AdjustShares', adjustment }, CALLER);
  }
}

async function orderEndings(ledger: TestLedger) {
  const order = (key: string, from: string, to: string) =>
    resultOf(ledger.placeOrder(convert('CUST-3', from, to, '1000', key)));
  await ledger.cancel((await order('cancelled', BOND, STOCK)).group_id);
  await order('confirmed', BOND, STOCK);
  await order('expired', MIXED, BOND);
  const tiny = { customer_id: 'CUST-2', trade_type: 'redeem', product_id: BOND, qty: '0.01' } as const;
  await ledger.placeOrder({ ...tiny, on_large_redemption: 'cancel', client_request_id: 'failed' });
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0310');
  await seedNav(ledger, STOCK, '2026-03-02', '0.9600');
  await ledger.confirm({ date: '2026-03-02', ratios: { [BOND]: '0.8' }, force: true });
  ledger.clock.set('2026-03-06T10:00:00');
  await ledger.expire();
}

async function randomTrade(ledger: TestLedger, { pick, below }: Random) {
  const [customer_id, product_id, size] = [pick(CUSTOMERS), pick(FUNDS), `${1 + below(4000)}.${below(100)}`];
  const input = pick<TradeInput>([
    convert(customer_id, product_id, pick(FUNDS.filter((id) => id !== product_id)), size),
    { customer_id, trade_type: 'redeem', product_id, qty: size },
    { customer_id, trade_type: 'redeem', product_id, amount: size },
    {
      customer_id,
      trade_type: 'subscribe',
      product_id,
      amount: size,
      fee_discount: pick(['0.1', undefined]),
    },
  ]);
  ledger.clock.advance(below(60_000));
  await (below(3) === 0 ? ledger.placeOrder(input) : ledger.trade(input)).catch(unlessRefused);
}

async function closeDay(ledger: TestLedger, { below }: Random) {
  const date = dateOf(ledger.clock.now());
  ledger.clock.set(`${date}T20:00:00`);
  for (const id of FUNDS) await seedNav(ledger, id, date, `1.${1000 + below(1000)}`);
  await ledger.confirm({ date });
  await seedFund(ledger, BOND, { nav: null, fees: null, subscribe_fee_rate: `0.00${10 + below(20)}` });
}

function convert(customer_id: string, from: string, to: string, qty: string, client_request_id?: string) {
  const funds = { from_product_id: from, to_product_id: to };
  return { customer_id, trade_type: 'convert', ...funds, qty, client_request_id } as const;
}

function unlessRefused(error: unknown) {
  if (!(error instanceof LedgerError)) throw error;
}
