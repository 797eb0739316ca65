import { keyDigitsOf } from '../domain/ids.js';
import type { Account } from '../domain/account/account.js';
import { recognise, unreadable, type AccountDecision } from '../domain/decision.js';
import { accountStream } from '../domain/streams.js';
import type { EventLog } from '../log/event-log.js';
import type { StoredDecision } from '../log/framing.js';
import { frameAt, streamFrames } from '../log/read.js';
import { unavailable } from './write-path/stream-writer.js';

/** A decision of an account, with the stored events that it was read from. */
export type RecordedDecision = AccountDecision & Pick<StoredDecision, 'stored'>;

/** Where the decisions under a group's key start. Blocked attempts of another trade type may be among them. */
export function revisionsOfKey(account: Account, groupId: string): readonly number[] {
  return account.revisionsByKey.get(keyDigitsOf(groupId)) ?? [];
}

/** The group's stream: its decisions among those that start at `revisions`. */
export async function readGroup(
  log: EventLog,
  customerId: string,
  groupId: string,
  revisions: readonly number[],
): Promise<RecordedDecision[]> {
  const stream = accountStream(customerId);
  const frames = await Promise.all(revisions.map((revision) => frameAt(log, stream, revision))).catch(
    (error) => {
      throw unavailable(error);
    },
  );
  return frames.flatMap((frame, index) => {
    if (frame?.status !== 'whole') throw unreadable(stream, revisions[index] ?? 0, 'is no longer in the log');
    return frame.groupId === groupId ? [recorded(frame)] : [];
  });
}

/** An account's whole decisions from the first, with one page in memory at a time. */
export async function* readAccount(log: EventLog, customerId: string): AsyncGenerator<RecordedDecision> {
  try {
    for await (const frames of streamFrames(log, accountStream(customerId))) {
      for (const frame of frames) if (frame.status === 'whole') yield recorded(frame);
    }
  } catch (error) {
    throw unavailable(error);
  }
}

function recorded(frame: StoredDecision): RecordedDecision {
  return { ...(recognise(frame) as AccountDecision), stored: frame.stored };
}
