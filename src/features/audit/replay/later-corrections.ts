import type { GroupResult } from '../../../domain/kinds/trade/result.js';
import { readNavCorrections } from '../../../ledger/history.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import type { Correction } from '../schemas.js';

/** The NAVs that a trade was priced at and that their funds now give otherwise. */
export async function laterCorrections(log: EventLog, trade: GroupResult): Promise<Correction[]> {
  const corrections = await Promise.all([
    correctionOf(log, trade.from_product_id ?? trade.product_id, trade.out_nav_date, trade.out_nav),
    correctionOf(log, trade.to_product_id ?? trade.product_id, trade.in_nav_date, trade.in_nav),
  ]);
  return corrections.filter((correction) => correction !== undefined);
}

async function correctionOf(
  log: EventLog,
  product_id: string | undefined,
  nav_date: string | undefined,
  priced_nav: string | undefined,
): Promise<Correction | undefined> {
  if (product_id === undefined || nav_date === undefined || priced_nav === undefined) return undefined;
  const newest = (await readNavCorrections(log, product_id)).findLast((each) => each.nav_date === nav_date);
  if (!newest || newest.nav === priced_nav) return undefined;
  const made = { corrected_nav: newest.nav, corrected_at: newest.at, corrected_by: newest.actor };
  return { product_id, nav_date, priced_nav, ...made };
}
