import { hash } from 'node:crypto';
import type { Account } from '../domain/account/account.js';
import type { Credit, Debit } from '../domain/account/events.js';
import { groupParts } from '../domain/account/group.js';
import { isOlder } from '../domain/account/lot-queue.js';
import type { Adjustment } from '../domain/account/requests.js';
import type { DatedNav } from '../domain/catalog/events.js';
import { dateOf, type IsoDate } from '../domain/dates.js';
import { atLeastZero, fixed2, sum } from '../domain/decimal.js';
import { recognise } from '../domain/decision.js';
import { reprice, type Difference } from '../domain/pricing/repricing.js';
import { partitionPoint } from '../domain/sorted.js';
import { navStream } from '../domain/streams.js';
import type { LedgerCore } from '../ledger/core.js';
import { groupDecisions, ownerOf } from '../ledger/groups.js';
import { inChunks } from '../ledger/in-chunks.js';
import { unavailable } from '../ledger/errors.js';
import { streamFrames } from '../log/read.js';
import type { LedgerParts } from '../parts.js';
import { groupBy } from './rows.js';
import type { Aftermath } from './schemas.js';

interface FundNavs {
  readonly productId: string;
  readonly rows: readonly DatedNav[];
}

/** The adjustments that an account already has for one trade. */
type AdjustmentsOf = (account: Account, groupId: string) => readonly Adjustment[];

const ID_PREFIX = 'NAV-';

/** The trades priced at a NAV that the file corrects, or that an earlier import of it did. */
export async function aftermathOf(
  { core, tables }: LedgerParts,
  funds: readonly FundNavs[],
): Promise<Aftermath> {
  const rightNavs = new Map<string, string>();
  const groupIds = new Set<string>();
  for (const fund of funds) {
    const corrected = await correctedIn(core, fund).catch((error: unknown) =>
      Promise.reject(unavailable(error)),
    );
    for (const { nav_date, nav } of corrected) {
      if (rightNavs.size === 0) await tables.catchUpOn('core');
      rightNavs.set(`${fund.productId} ${nav_date}`, nav);
      for (const groupId of await tables.tradesPricedAt(fund.productId, nav_date)) groupIds.add(groupId);
    }
  }
  const aftermath: Aftermath = { affected_trades: [], adjustments: [] };
  const adjustmentsOf = adjustmentIndex();
  for await (const trades of inChunks(groupIds, (groupId) =>
    aftermathOfTrade(core, groupId, rightNavs, adjustmentsOf),
  )) {
    for (const { affected_trades, adjustments } of trades) {
      aftermath.affected_trades.push(...affected_trades);
      aftermath.adjustments.push(...adjustments);
    }
  }
  return aftermath;
}

/** Groups each account's adjustments once, since one account may have thousands of affected trades. */
function adjustmentIndex(): AdjustmentsOf {
  const byCustomer = new Map<string, Map<string | undefined, Adjustment[]>>();
  return ({ customerId, adjustments }, groupId) => {
    const byGroup = byCustomer.get(customerId) ?? groupBy(adjustments.values(), ({ group_id }) => group_id);
    byCustomer.set(customerId, byGroup);
    return byGroup.get(groupId) ?? [];
  };
}

async function correctedIn(core: LedgerCore, { productId, rows }: FundNavs): Promise<DatedNav[]> {
  const correctedEarlier = new Set<IsoDate>();
  for await (const frames of streamFrames(core.log, navStream(productId))) {
    const events = frames.flatMap((frame) => (frame.status === 'whole' ? [...recognise(frame).events] : []));
    for (const { type, data } of events) if (type === 'NavCorrected') correctedEarlier.add(data.nav_date);
  }
  return core.inspectNavs(productId, (history) =>
    rows.filter(
      ({ nav_date, nav }) => correctedEarlier.has(nav_date) || (history.get(nav_date) ?? nav) !== nav,
    ),
  );
}

async function aftermathOfTrade(
  core: LedgerCore,
  groupId: string,
  rightNavs: ReadonlyMap<string, string>,
  adjustmentsOf: AdjustmentsOf,
): Promise<Aftermath> {
  const parts = groupParts((await groupDecisions(core, groupId)).flatMap(({ events }) => events));
  const { placement, credit, debits } = parts;
  // The trade's other fund may have been corrected by another file.
  const navs = new Map<Debit | Credit, string>();
  for (const leg of credit ? [...debits, credit] : debits) {
    const recorded = await core.inspectNavs(leg.product_id, (history) => history.get(leg.nav_date));
    navs.set(leg, rightNavs.get(`${leg.product_id} ${leg.nav_date}`) ?? recorded ?? leg.nav);
  }
  if (!placement) return { affected_trades: [], adjustments: [] };
  const difference = reprice(parts, (leg) => navs.get(leg) ?? leg.nav);
  const customer_id = ownerOf(groupId);
  const trade = {
    group_id: groupId,
    customer_id,
    trade_type: placement.request.trade_type,
    trade_date: placement.trade_date,
    shares_difference: fixed2(difference.shares),
    cash_difference: fixed2(difference.cash),
  };
  const adjustments = await core.inspect(customer_id, (account, { now }) =>
    credit
      ? adjustmentFor(account, groupId, adjustmentsOf(account, groupId), credit, difference, dateOf(now))
      : [],
  );
  // A NAV that is changed back leaves the trade right, but an adjustment made meanwhile has to be undone.
  const isAffected = adjustments.length > 0 || [...navs].some(([leg, nav]) => leg.nav !== nav);
  return { affected_trades: isAffected ? [trade] : [], adjustments };
}

/** What is still to be put right. Its id is the same until it is imported, and after that nothing is left. */
function adjustmentFor(
  account: Account,
  groupId: string,
  ofTrade: readonly Adjustment[],
  credit: Credit,
  difference: Difference,
  today: IsoDate,
): Aftermath['adjustments'] {
  const made = ofTrade.filter(({ product_id }) => product_id === credit.product_id);
  const qty = difference.shares.minus(sum(made.map((earlier) => earlier.qty)));
  if (qty.isZero()) return [];
  const cost = difference.cost.minus(
    sum(made.map((earlier) => `${earlier.qty.startsWith('-') ? '-' : ''}${earlier.cost_amount ?? 0}`)),
  );
  const position = account.positions.get(credit.product_id);
  const { lot_id, confirmed_at } = credit.lot;
  const lot =
    position?.lots[partitionPoint(position.lots, (other) => isOlder(other, credit.lot), position.start)];
  const lotCovers = qty.isNegative() && lot?.lot_id === lot_id && qty.abs().lte(lot.remain_qty);
  return [
    {
      adjustment_id: ID_PREFIX + hash('sha256', `${groupId} ${made.length}`).slice(0, 20),
      customer_id: account.customerId,
      product_id: credit.product_id,
      qty: fixed2(qty),
      date: confirmed_at < today && (qty.isPositive() || lotCovers) ? confirmed_at : today,
      reason: `A NAV that priced the trade of ${credit.trade_date} was corrected`,
      lot_id: lotCovers ? lot_id : null,
      cost_amount: fixed2(atLeastZero(qty.isNegative() ? cost.neg() : cost)),
      group_id: groupId,
    },
  ];
}
