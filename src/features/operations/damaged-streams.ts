import { compareText } from '../../domain/sorted.js';
import { streamKind, subjectOf } from '../../domain/streams.js';
import type { LedgerCore } from '../../ledger/core.js';
import { deletedStreams, intrusionIn } from '../../ledger/stream-damage.js';
import { clearDamage, damageSeen, noteDamage, type Damage } from '../../stores/log/damage.js';

/** Bounds the work of one `status`. The others are listed as they were seen. */
const MAX_READ_AGAIN = 100;

/** Looks for deleted and shared streams, and drops from this process's list what has been put right. */
export async function reviewDamage(
  core: LedgerCore,
  setAside: readonly Damage[],
  foreign: readonly string[],
): Promise<void> {
  const { log } = core;
  const seen = damageSeen(log);
  // Another process may run the projections, and then this is how the write path learns what they found.
  for (const damage of setAside) noteDamage(log, damage);
  await Promise.allSettled(
    [...seen.keys()].slice(0, MAX_READ_AGAIN).map((stream) => readAgain(core, stream)),
  );
  await deletedStreams(log, new Set(foreign));
  for (const stream of foreign) if (!(await intrusionIn(log, stream))) clearDamage(log, stream);
}

/** The first flaw of each stream, by name. */
export function earliestOfEach(damage: readonly Damage[]): Damage[] {
  const latestFirst = damage.toSorted((a, b) => b.revision - a.revision);
  const byStream = new Map(latestFirst.map((each) => [each.stream, each]));
  return [...byStream.values()].sort((a, b) => compareText(a.stream, b.stream));
}

function readAgain(core: LedgerCore, stream: string): Promise<unknown> {
  const kind = streamKind(stream);
  if (kind === 'account') return core.inspect(subjectOf(stream), () => undefined);
  return kind === 'nav' ? core.inspectNavs(subjectOf(stream), () => undefined) : core.catalog();
}
