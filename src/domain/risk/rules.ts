import { customerOf, positionAt, type Account } from '../account/account.js';
import type { RiskRules, TradeToScreen } from '../account/context.js';
import { placeOf, type Place } from '../account/place.js';
import { currentPolicy, productOf, type CatalogView } from '../catalog/catalog.js';
import { inForceOrFirst, liveMoment } from '../catalog/versions.js';
import { MINUTE_MS, type IsoDate } from '../dates.js';
import { decimal, figureOf, unitsOf, wholeQuotient } from '../decimal.js';
import type { RuleHit } from '../kinds/alert/events.js';
import type { TradeLeg } from '../kinds/trade/events.js';
import type { Policy } from '../policy.js';
import { marketValue, rateUnits, WHOLE_RATE } from '../pricing/whole-units.js';
import { partitionPoint } from '../sorted.js';
import type { ProductId, Shares } from '../units.js';
import { amountView, legsOf, reaches } from './legs.js';
import { hasFired } from './memory.js';
import { unreportedMatches } from './watchlist.js';

interface Screening extends TradeToScreen {
  readonly account: Account;
  readonly catalog: CatalogView;
  readonly rulesVersion: number;
  readonly policy: Policy;
  readonly date: IsoDate;
  readonly legs: readonly TradeLeg[];
  readonly largeLegs: readonly TradeLeg[];
}

type Rule = (screening: Screening) => RuleHit[];

const large: Rule = ({ largeLegs, policy }) => {
  const [largest] = largeLegs.toSorted((a, b) => decimal(b.amount).cmp(a.amount));
  return largest ? [{ rule: 'RISK-001', observed: largest.amount, threshold: policy.RISK_LARGE_AMOUNT }] : [];
};

const dailyTotal: Rule = ({ account, date, activity, policy }) => {
  const hit: RuleHit = { rule: 'RISK-002', observed: activity.day_total, threshold: policy.RISK_DAILY_TOTAL };
  return reaches(hit.observed, hit.threshold) && !hasFired(account, date, hit) ? [hit] : [];
};

const frequency: Rule = ({ account, date, legs, policy }) => {
  const earlier = account.surveillance.days.get(date)?.legsByProduct;
  const hits: RuleHit[] = [];
  for (const { product_id } of legs) {
    const count =
      (earlier?.get(product_id) ?? 0) + legs.filter((leg) => leg.product_id === product_id).length;
    if (count < policy.RISK_FREQ_COUNT || hasFired(account, date, { rule: 'RISK-003', product_id })) continue;
    if (hits.some((hit) => hit.product_id === product_id)) continue;
    hits.push({
      rule: 'RISK-003',
      observed: String(count),
      threshold: String(policy.RISK_FREQ_COUNT),
      product_id,
    });
  }
  return hits;
};

const probing: Rule = ({
  account: {
    surveillance: { probeTimes },
  },
  activity,
  time,
  policy,
}) => {
  if (activity.probing_legs === 0) return [];
  const windowMs = policy.RISK_PROBE_WINDOW_MINUTES * MINUTE_MS;
  const upTo = (end: number): number => partitionPoint(probeTimes, (at) => at <= end);
  const legsUntil = (end: number): number =>
    upTo(end) - partitionPoint(probeTimes, (at) => at < end - windowMs) + activity.probing_legs;
  // An order is screened when it is confirmed, so its window may end with a leg that came after it.
  const ends = [time, ...probeTimes.slice(upTo(time), upTo(time + windowMs))];
  const end = ends.find((each) => legsUntil(each) >= policy.RISK_PROBE_COUNT);
  return end === undefined ? [] : counted('RISK-004', legsUntil(end), policy.RISK_PROBE_COUNT);
};

const smallThenLarge: Rule = ({ largeLegs, activity, policy, tradeType, debits, credit }) =>
  amountView({ tradeType, debits, credit }).some((leg) => largeLegs.includes(leg))
    ? counted('RISK-005', activity.small_entries, policy.RISK_SMALL_COUNT)
    : [];

const concentration: Rule = ({ account, catalog, credit, legs, date, time, policy }) => {
  const isRisky = (productId: ProductId): boolean =>
    (inForceOrFirst(productOf(catalog, productId).terms, liveMoment(time))?.risk_level ?? '') >= 'R4';
  if (!credit || hasFired(account, date, { rule: 'RISK-006' }) || !isRisky(credit.product_id)) return [];
  let [total, risky] = [0n, 0n];
  const add = (place: Place, heldQty: Shares): void => {
    const { productId } = place;
    const nav = productOf(catalog, productId).latestNav?.nav;
    if (nav === undefined) return;
    const lastLeg = legs.findLast(
      (leg) => leg.product_id === productId && placeOf(leg).distributorId === place.distributorId,
    );
    const value = marketValue(unitsOf(lastLeg?.holding.qty ?? heldQty), nav);
    total += value;
    if (isRisky(productId)) risky += value;
  };
  for (const position of account.portfolio.positions.values()) add(position, position.holding.qty);
  if (!positionAt(account, placeOf(credit))) add(placeOf(credit), credit.qty);
  const threshold = policy.RISK_CONCENTRATION_RATIO;
  if (total === 0n || total < unitsOf(policy.RISK_CONCENTRATION_FLOOR)) return [];
  if (risky * WHOLE_RATE < total * rateUnits(threshold)) return [];
  return [{ rule: 'RISK-006', observed: figureOf(wholeQuotient(risky * 10_000n, total), 4), threshold }];
};

const watchlist: Rule = ({ account, catalog, rulesVersion }) =>
  unreportedMatches(account, customerOf(account).name, catalog, rulesVersion);

const RULES = [large, dailyTotal, frequency, probing, smallThenLarge, concentration, watchlist];

/** Every rule that the state after a trade breaks. */
export const riskRules: RiskRules = (account, catalog, trade, rulesVersion) => {
  const { tradeType, debits, credit, activity, time } = trade;
  const policy = currentPolicy(catalog);
  const legs = legsOf(trade);
  const largeLegs = legs.filter((leg) => reaches(leg.amount, policy.RISK_LARGE_AMOUNT));
  const date = legs[0]?.trade_date ?? '';
  const screening = {
    account,
    catalog,
    rulesVersion,
    policy,
    date,
    legs,
    largeLegs,
    tradeType,
    debits,
    credit,
    activity,
    time,
  };
  const hits: RuleHit[] = [];
  for (const rule of RULES) hits.push(...rule(screening));
  return hits;
};

function counted(rule: RuleHit['rule'], count: number, threshold: number): RuleHit[] {
  return count < threshold ? [] : [{ rule, observed: String(count), threshold: String(threshold) }];
}
