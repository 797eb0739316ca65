import type { Credit, Debit } from '../../domain/account/events.js';
import { groupParts } from '../../domain/account/group.js';
import type { DatedNav } from '../../domain/catalog/events.js';
import { fixed2 } from '../../domain/decimal.js';
import { recognise } from '../../domain/decision.js';
import { customerOfGroup } from '../../domain/ids.js';
import { navStream } from '../../domain/streams.js';
import { readGroup, revisionsOfKey } from '../../ledger/history.js';
import { unavailable } from '../../ledger/write-path/stream-writer.js';
import type { EventLog } from '../../log/event-log.js';
import { streamFrames } from '../../log/read.js';
import { inSlices } from '../batches.js';
import type { Consequences, ImportContext } from '../plan.js';
import type { AdjustmentRow, AffectedTrade } from '../schemas.js';
import { remedyFor } from './remedy.js';
import { differenceAt } from './reprice.js';

/** Reading and repricing a trade costs about as much as this many rows. */
const TRADE_ROWS = 10;

/** By fund and date. */
type RightNavs = ReadonlyMap<string, string>;

const keyOf = (productId: string, date: string): string => `${productId} ${date}`;

/** The trades that were priced at a NAV which the file corrects, or which an earlier import of it corrected. */
export async function consequencesOfCorrections(
  byProduct: ReadonlyMap<string, readonly DatedNav[]>,
  corrections: ReadonlySet<DatedNav>,
  context: ImportContext,
): Promise<Consequences> {
  const rightNavs = new Map<string, string>();
  const groupIds = new Set<string>();
  for (const [productId, rows] of byProduct) {
    const earlier = await correctedDates(context.core.log, productId);
    for (const { nav_date, nav } of rows.filter((row) => corrections.has(row) || earlier.has(row.nav_date))) {
      rightNavs.set(keyOf(productId, nav_date), nav);
      for (const groupId of await context.tables.tradesPricedAt(productId, nav_date)) groupIds.add(groupId);
    }
  }
  const consequences: Consequences = { affected_trades: [], adjustments: [] };
  for await (const slice of inSlices(groupIds, () => TRADE_ROWS)) {
    for (const found of await Promise.all(slice.map((groupId) => review(groupId, rightNavs, context)))) {
      if (found) consequences.affected_trades.push(found.trade);
      if (found?.adjustment) consequences.adjustments.push(found.adjustment);
    }
  }
  return consequences;
}

async function correctedDates(log: EventLog, productId: string): Promise<Set<string>> {
  const dates = new Set<string>();
  try {
    for await (const frames of streamFrames(log, navStream(productId))) {
      for (const frame of frames.filter((each) => each.status === 'whole')) {
        for (const event of recognise(frame).events)
          if (event.type === 'NavCorrected') dates.add(event.data.nav_date);
      }
    }
  } catch (error) {
    throw unavailable(error);
  }
  return dates;
}

/** Undefined for a trade that is right as it stands. */
async function review(
  groupId: string,
  rightNavs: RightNavs,
  { core }: ImportContext,
): Promise<{ trade: AffectedTrade; adjustment: AdjustmentRow | undefined } | undefined> {
  const customerId = customerOfGroup(groupId) ?? '';
  const revisions = await core.inspect(customerId, (account) => revisionsOfKey(account, groupId));
  const parts = groupParts(
    (await readGroup(core.log, customerId, groupId, revisions)).flatMap(({ events }) => events),
  );
  const { credit, debits } = parts;
  const main = credit ?? debits[0];
  if (!main) return undefined;

  // A conversion's other fund may have been corrected by another file.
  const navs = new Map<Debit | Credit, string | undefined>();
  for (const leg of credit ? [...debits, credit] : debits) {
    const inFile = rightNavs.get(keyOf(leg.product_id, leg.nav_date));
    navs.set(leg, inFile ?? (await core.inspectNavs(leg.product_id, (history) => history.get(leg.nav_date))));
  }
  const difference = differenceAt(parts, (leg) => navs.get(leg) ?? leg.nav);
  const remedy =
    credit && (await core.inspect(customerId, (account) => remedyFor(account, groupId, credit, difference)));
  if (difference.qty.isZero() && difference.cash.isZero() && !remedy?.adjustment) return undefined;
  const trade = {
    group_id: groupId,
    customer_id: customerId,
    trade_date: main.trade_date,
    product_id: main.product_id,
    qty_difference: fixed2(difference.qty),
    cash_difference: fixed2(difference.cash),
    adjusted_qty: remedy?.adjustedQty ?? '0.00',
  };
  return { trade, adjustment: remedy?.adjustment };
}
