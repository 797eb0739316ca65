import type { GroupResult } from '../../../domain/kinds/trade/result.js';
import { navStream } from '../../../domain/streams.js';
import { ownDecisionIn } from '../../../ledger/decisions.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import { streamFrames } from '../../../stores/log/read.js';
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
  let newest: Correction | undefined;
  for await (const frames of streamFrames(log, navStream(product_id))) {
    for (const frame of frames) {
      const decision = ownDecisionIn(frame);
      if (decision?.kind !== 'nav') continue;
      for (const { type, data } of decision.events) {
        if (type !== 'NavCorrected' || data.nav_date !== nav_date) continue;
        const made = { corrected_nav: data.nav, corrected_at: decision.at, corrected_by: decision.actor };
        newest = { product_id, nav_date, priced_nav, ...made };
      }
    }
  }
  return newest?.corrected_nav === priced_nav ? undefined : newest;
}
