import { idField } from '../domain/fields.js';
import { subjectOf } from '../domain/streams.js';
import { deletionOf, noteDamage, type Damage } from '../stores/log/damage.js';
import { StreamDeletedError, type EventLog } from '../stores/log/event-log.js';
import { streamFrames } from '../stores/log/read.js';

// What only a shared EventStoreDB can suffer, and no hash shows.

/**
 * The ledger's streams that have been deleted or truncated. Their events may have left no trace, so any stream
 * that could be ours counts, unless it is known to be `foreign`.
 */
export async function deletedStreams(
  log: EventLog,
  foreign: ReadonlySet<string>,
  { afresh = false } = {},
): Promise<Damage[]> {
  const deleted: Damage[] = [];
  for (const stream of (await log.deletedStreams?.(afresh)) ?? []) {
    if (foreign.has(stream) || !idField.safeParse(subjectOf(stream)).success) continue;
    if (!(await log.readStream(stream, 0, 1).catch(unlessDeleted))) deleted.push(deletionOf(stream));
  }
  for (const damage of deleted) noteDamage(log, damage);
  return deleted;
}

/** Takes a stream that another application has written to. That is damage only if the ledger had it first. */
export async function intrusionIn(log: EventLog, stream: string): Promise<Damage | undefined> {
  try {
    for await (const frames of streamFrames(log, stream)) {
      const frame = frames.find(({ status }) => status === 'foreign');
      if (frame?.status !== 'foreign') continue;
      if (frame.revision === 0) break;
      noteDamage(log, frame);
      return { stream, revision: frame.revision, problem: frame.problem };
    }
    return undefined;
  } catch (error) {
    return unlessDeleted(error);
  }
}

export function unlessDeleted(error: unknown): undefined {
  if (error instanceof StreamDeletedError) return undefined;
  throw error;
}
