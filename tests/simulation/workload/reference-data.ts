import { spell, units } from '../model/arithmetic.js';
import { dateOf, HOUR } from '../model/calendar.js';
import {
  FIRST_DAY,
  FUND_IDS,
  FUNDS,
  MONEY_FUND,
  type Distributor,
  type Fund,
  type Terms,
} from '../model/terms.js';
import type { Cluster } from '../world/cluster.js';
import type { World } from '../world/world.js';
import type { Call, History } from './history.js';

/** The year's only closure at first. */
export const NEW_YEAR = '2026-01-01';

/** Each import of terms makes a few of these changes to what the fund started with. */
const CHANGES: Partial<Terms>[] = [
  { subscribe_fee_rate: '0.0010' },
  { subscribe_fee_rate: '0.0120' },
  { can_subscribe: false },
  { can_subscribe: false },
  { min_hold_qty: '400.00', min_hold_action: 'force_redeem' },
  { min_hold_qty: '400.00', min_hold_action: 'force_transfer' },
  { min_redeem_qty: '120.00' },
  { min_purchase_amount: '150.00' },
  { daily_purchase_limit: '0.00' },
  { daily_purchase_limit: '150.00' },
  { lock_days: 0, lock_months: 1 },
  { lock_days: 3, lock_months: 0 },
  { large_redemption_threshold: '0.0000' },
  { large_redemption_threshold: '0.2500' },
  { dividend_method: 'reinvest' },
  { income_compounds: false },
];

export function productRow(fund: Fund, terms: Terms) {
  const { family, risk } = FUNDS[fund];
  return {
    name: `Fund ${fund}`,
    ...(fund === MONEY_FUND
      ? ({ product_type: 'money', income_from: dateOf(FIRST_DAY) } as const)
      : ({ product_type: 'bond' } as const)),
    risk_level: `R${risk}`,
    fund_company: '华夏模拟基金',
    ta_code: 'TA-CN-001',
    ...(family !== fund && { family_id: family, share_class: fund.at(-1) }),
    ...terms,
  } as const;
}

export const distributorRow = (id: string, distributor: Distributor) => ({
  distributor_id: id,
  name: `Distributor ${id}`,
  ...distributor,
});

export type ReferenceData = ReturnType<typeof createReferenceData>;

/** The operator's imports: NAVs, terms, distributors and the calendar. */
export function createReferenceData(world: World, cluster: Cluster, { attempt, insistOn }: History) {
  const { random, scheduler } = world;
  const restlessFund = random.pick(FUND_IDS);
  const closures: number[] = [];

  function importTerms(fund: Fund, wanted: Partial<Terms> = {}) {
    const changes = Array.from({ length: random.between(0, 3) }, () => random.pick(CHANGES));
    const terms: Terms = Object.assign({}, FUNDS[fund].terms, ...changes, wanted);
    const content = [{ product_id: fund, ...productRow(fund, terms) }];
    const call: Call = (ledger, caller) => ledger.importFile({ kind: 'products', content }, caller);
    const node = random.pick(cluster.nodes);
    // By chance alone, a clock would hardly ever jump during one of these few calls.
    if (world.strikes('import on a fast clock', node.name)) node.setClockAhead(random.between(1, 72) * HOUR);
    return attempt({ type: 'terms import', fund, terms }, call, node).finally(() => node.setClockAhead(0));
  }

  function importDistributor(id: string) {
    const distributor = { active: random.chance(0.5), assesses_customers: random.chance(0.5) };
    return attempt({ type: 'distributor import', id, distributor }, (ledger, caller) =>
      ledger.importFile({ kind: 'distributors', content: [distributorRow(id, distributor)] }, caller),
    );
  }

  return {
    /** The days that the operator has tried to close. */
    closures,
    /** It is forced, because it may come just before the cut-off. */
    importNavs(funds: readonly Fund[], day: number) {
      if (funds.length === 0) return undefined;
      const navOf = (fund: Fund) => spell(units(FUNDS[fund].nav) + BigInt(random.between(-500, 500)), 4);
      const navs = Object.fromEntries(funds.map((fund) => [fund, navOf(fund)]));
      const content = funds.map((fund) => ({ product_id: fund, nav_date: dateOf(day), nav: navs[fund] }));
      return insistOn({ type: 'NAV import', day, navs }, (ledger, caller) =>
        ledger.importFile({ kind: 'navs', content, correct: true, force: true }, caller),
      );
    },
    async changeTerms() {
      for (let changes = random.pick([0, 0, 1, 2]); changes > 0; changes--) {
        await scheduler.sleep(random.between(0, 80));
        if (random.chance(0.15)) await importDistributor(random.pick(['APP', 'BANK']));
        else await importTerms(random.chance(0.8) ? restlessFund : random.pick(FUND_IDS));
      }
    },
    lengthenLock: () => importTerms('MIXED', { lock_days: 0, lock_months: 1 }),
    /** It is sent once, so that a run has to complete what it leaves undone. */
    close(day: number) {
      closures.push(day);
      const content = [NEW_YEAR, ...closures.map(dateOf)].map((date) => ({ date }));
      return attempt({ type: 'calendar import', closures: [...closures] }, (ledger, caller) =>
        ledger.importFile({ kind: 'calendar', content }, caller),
      );
    },
  };
}
