import { recordedNav } from '../../domain/catalog/nav-history.js';
import type { DatedNav } from '../../domain/catalog/events.js';
import { centsOf, fromCents, ZERO } from '../../domain/decimal.js';
import type { Dividend } from '../../domain/kinds/dividend/events.js';
import type { Credit, Debit } from '../../domain/kinds/trade/events.js';
import { tradeIn } from '../../domain/kinds/trade/group.js';
import { allItems } from '../../domain/paging.js';
import { reprice } from '../../domain/pricing/repricing.js';
import { sharesFor } from '../../domain/pricing/subscription.js';
import { groupBy } from '../../domain/slices.js';
import type { LedgerCore } from '../../ledger/core.js';
import { groupDecisions, ownerOf } from '../../ledger/groups.js';
import { readNavCorrections } from '../../ledger/history.js';
import { stoppedAccount } from '../../stores/tables/queries/items.js';
import type { Job } from './kind.js';
import { remediesFor, type Remedy, type RepricedTrade } from './nav-remedies.js';
import type { CorrectionImpact } from './schemas.js';

interface RightNavs {
  readonly productId: string;
  readonly rows: readonly DatedNav[];
}

/** The trades and reinvestments priced at a NAV that the file corrects, or that an earlier import of it did. */
export async function impactOf(
  { services, caller, signal }: Pick<Job, 'services' | 'caller' | 'signal'>,
  funds: readonly RightNavs[],
): Promise<CorrectionImpact> {
  const { core, tables } = services;
  const rightNavs = new Map<string, string>();
  const groupIds = new Set<string>();
  for (const fund of funds) {
    signal?.throwIfAborted();
    for (const { nav_date, nav } of await correctedIn(core, fund)) {
      if (rightNavs.size === 0) await tables.catchUpOn('core');
      rightNavs.set(`${fund.productId} ${nav_date}`, nav);
      for (const groupId of await tables.tradesPricedAt(fund.productId, nav_date)) groupIds.add(groupId);
      for await (const groupId of reinvestmentsOn(services, fund.productId, nav_date)) groupIds.add(groupId);
    }
  }
  const known = rightNavs.size > 0 ? await tables.stoppedAccounts('core') : [];
  const stopped = new Map(known.map((account) => [account.customer_id, account]));
  const stop = (customer_id: string, error: unknown): never[] => {
    stopped.set(customer_id, stoppedAccount(customer_id, error));
    return [];
  };
  const trades: RepricedTrade[] = [];
  await core.pace(
    groupIds,
    (groupId) => repriced(core, groupId, rightNavs).catch((error: unknown) => stop(ownerOf(groupId), error)),
    { onResult: (some) => trades.push(...some), signal },
  );
  const impact: Omit<CorrectionImpact, 'stopped_accounts'> = { affected_trades: [], adjustments: [] };
  const note = ({ trade, adjustment }: Remedy): void => {
    impact.affected_trades.push(trade);
    if (adjustment) impact.adjustments.push(adjustment);
  };
  // An account's trades go together, since its adjustments draw on the same free shares.
  await core.pace(
    groupBy(trades, (trade) => trade.customer_id),
    ([customerId, own]) =>
      core
        .dryRun(customerId, caller, (attempt, account, context) =>
          remediesFor(own, account, attempt, context),
        )
        .catch((error: unknown) => stop(customerId, error)),
    { weightOf: ([, own]) => own.length, onResult: (remedies) => remedies.forEach(note), signal },
  );
  return { ...impact, stopped_accounts: [...stopped.values()] };
}

async function correctedIn(core: LedgerCore, { productId, rows }: RightNavs): Promise<DatedNav[]> {
  const correctedEarlier = new Set(
    (await readNavCorrections(core.log, productId)).map((each) => each.nav_date),
  );
  return core.inspectNavs(productId, (history) =>
    rows.filter(
      ({ nav_date, nav }) =>
        correctedEarlier.has(nav_date) || (recordedNav(history, nav_date) ?? nav) !== nav,
    ),
  );
}

async function* reinvestmentsOn(
  { tables }: Job['services'],
  product_id: string,
  exDate: string,
): AsyncGenerator<string> {
  const dividends = { product_id, kind: 'dividend', from: exDate, to: exDate } as const;
  for await (const { group_id, qty } of allItems((page) => tables.movements({ ...dividends, ...page })))
    if (qty !== '0.00') yield group_id;
}

function repricedDividend(
  group_id: string,
  dividend: Dividend,
  rightNavs: ReadonlyMap<string, string>,
): RepricedTrade[] {
  const { product_id, distributor_id, ex_date, lot, reinvested_amount, share_rounding } = dividend;
  if (!lot) return [];
  const nav = rightNavs.get(`${product_id} ${ex_date}`) ?? dividend.nav;
  const { qty } = sharesFor(centsOf(reinvested_amount), nav, share_rounding);
  return [
    {
      group_id,
      customer_id: ownerOf(group_id),
      trade_type: 'dividend',
      trade_date: ex_date,
      isMispriced: nav !== dividend.nav,
      difference: { shares: fromCents(qty).minus(lot.qty), cost: ZERO, cash: ZERO },
      bought: { product_id, distributor_id, trade_date: ex_date, nav_date: ex_date, nav, lot },
    },
  ];
}

async function repriced(
  core: LedgerCore,
  groupId: string,
  rightNavs: ReadonlyMap<string, string>,
): Promise<RepricedTrade[]> {
  const events = (await groupDecisions(core, groupId)).flatMap((decision) => decision.events);
  if (events[0]?.type === 'DividendPaid') return repricedDividend(groupId, events[0].data, rightNavs);
  const trade = tradeIn(events);
  if (!trade || trade.status === 'reversed') return [];
  const { placement, credit, debits } = trade;
  // The trade's other fund may have been corrected by another file.
  const navs = new Map<Debit | Credit, string>();
  for (const leg of credit ? [...debits, credit] : debits) {
    const recorded = await core.inspectNavs(leg.product_id, (history) => recordedNav(history, leg.nav_date));
    navs.set(leg, rightNavs.get(`${leg.product_id} ${leg.nav_date}`) ?? recorded ?? leg.nav);
  }
  const navOf = (leg: Debit | Credit): string => navs.get(leg) ?? leg.nav;
  return [
    {
      group_id: groupId,
      customer_id: ownerOf(groupId),
      trade_type: placement.request.trade_type,
      trade_date: placement.trade_date,
      isMispriced: [...navs].some(([leg, nav]) => leg.nav !== nav),
      difference: reprice(trade, navOf),
      bought: credit && { ...credit, nav: navOf(credit) },
    },
  ];
}
