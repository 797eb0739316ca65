import type { AnyResult } from '../../../domain/kinds/results.js';
import { readNavCorrections } from '../../../ledger/history.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import type { Correction } from '../schemas.js';

/** The NAVs that a trade or a reinvestment was priced at and that their funds now give otherwise. */
export async function laterCorrections(log: EventLog, group: AnyResult): Promise<Correction[]> {
  const isReinvested = group.kind === 'dividend' && group.reinvested_qty !== '0.00';
  const corrections = await Promise.all([
    correctionOf(log, group.from_product_id ?? group.product_id, group.out_nav_date, group.out_nav),
    correctionOf(log, group.to_product_id ?? group.product_id, group.in_nav_date, group.in_nav),
    isReinvested ? correctionOf(log, group.product_id, group.ex_date, group.nav) : undefined,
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
