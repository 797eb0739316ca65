import { compareText } from '../../domain/sorted.js';
import { ownDecisionIn } from '../../ledger/decisions.js';
import type { LedgerServices } from '../../ledger/services.js';
import { deletedStreams, intrusionIn } from '../../ledger/stream-damage.js';
import type { Damage } from '../../stores/log/damage.js';
import type { EventLog } from '../../stores/log/event-log.js';
import { streamFrames } from '../../stores/log/read.js';
import { MAX_FOREIGN_STREAMS } from '../../stores/tables/runner/progress.js';

/** Bounds the work of one `status`. The others are listed as they were seen. */
const MAX_READ_AGAIN = 100;

/** Looks for deleted and shared streams, and drops from this process's list what has been put right. */
export async function reviewDamage(
  { log, tables }: LedgerServices,
  setAside: readonly Damage[],
  foreign: readonly string[],
): Promise<void> {
  // Another process may run the projections, and then this is how the write path learns what they found.
  for (const damage of setAside) log.damage?.note(damage);
  const seen = [...(log.damage?.keys() ?? [])].slice(0, MAX_READ_AGAIN);
  await Promise.allSettled(seen.map((stream) => dropIfSound(log, stream)));
  // The projections list only the first foreign streams. Any other is known by its lack of a customer or a fund.
  const marked = foreign.length < MAX_FOREIGN_STREAMS ? [] : ((await log.deletedStreams?.()) ?? []);
  const unlisted = marked.length > 0 ? await tables.unknownStreams(marked).catch(() => []) : [];
  await deletedStreams(log, new Set([...foreign, ...unlisted]));
  for (const stream of foreign) if (!(await intrusionIn(log, stream))) log.damage?.delete(stream);
  for (const stream of unlisted) log.damage?.delete(stream);
}

/** The first flaw of each stream, by name. */
export function earliestOfEach(damage: readonly Damage[]): Damage[] {
  const latestFirst = damage.toSorted((a, b) => b.revision - a.revision);
  const byStream = new Map(latestFirst.map((each) => [each.stream, each]));
  return [...byStream.values()].sort((a, b) => compareText(a.stream, b.stream));
}

async function dropIfSound(log: EventLog, stream: string): Promise<void> {
  for await (const frames of streamFrames(log, stream)) frames.forEach(ownDecisionIn);
  log.damage?.delete(stream);
}
