import { idField } from '../domain/fields.js';
import { subjectOf } from '../domain/streams.js';
import { DamageFolder } from '../stores/damage-folder.js';
import { deletionOf, type Damage } from '../stores/log/damage.js';
import { StreamDeletedError, type EventLog } from '../stores/log/event-log.js';
import { streamFrames } from '../stores/log/read.js';

const WATCH_EVERY_MS = 1000;

/**
 * Keeps the log's damage list current, until the function that it gives is called. EventStoreDB lets an append
 * follow a soft delete, so only a search for deletions stops an account that the write path has cached.
 */
export function watchDamage(log: EventLog, searchesDeletions: boolean): () => void {
  let marked = new Set<string>();
  let search: Promise<unknown> | undefined;
  const timer = setInterval(() => {
    if (log.damage instanceof DamageFolder) log.damage.load();
    if (searchesDeletions)
      search ??= searchAgain()
        .catch(() => undefined)
        .finally(() => (search = undefined));
  }, WATCH_EVERY_MS).unref();

  async function searchAgain(): Promise<void> {
    const streams = (await log.deletedStreams?.()) ?? [];
    await deletedAmong(log, streams, marked);
    marked = new Set(streams);
  }

  return () => clearInterval(timer);
}

/**
 * The ledger's streams that have been deleted or truncated. Their events may have left no trace, so any stream
 * that could be ours counts, unless it is known to be `foreign`.
 */
export async function deletedStreams(
  log: EventLog,
  foreign: ReadonlySet<string>,
  { afresh = false } = {},
): Promise<Damage[]> {
  return deletedAmong(log, (await log.deletedStreams?.(afresh)) ?? [], foreign);
}

async function deletedAmong(
  log: EventLog,
  streams: string[],
  except: ReadonlySet<string>,
): Promise<Damage[]> {
  const deleted: Damage[] = [];
  for (const stream of streams) {
    if (except.has(stream) || !idField.safeParse(subjectOf(stream)).success) continue;
    if (!(await log.readStream(stream, 0, 1).catch(unlessDeleted))) deleted.push(deletionOf(stream));
  }
  for (const damage of deleted) log.damage?.note(damage);
  return deleted;
}

/** Takes a stream that another application has written to. That is damage only if the ledger had it first. */
export async function intrusionIn(log: EventLog, stream: string): Promise<Damage | undefined> {
  try {
    for await (const frames of streamFrames(log, stream)) {
      const frame = frames.find(({ status }) => status === 'foreign');
      if (frame?.status !== 'foreign') continue;
      if (frame.revision === 0) break;
      log.damage?.note(frame);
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
