import type { AccountDecision } from '../domain/kinds/registry.js';
import { unreadable } from '../domain/recognise.js';
import { accountStream } from '../domain/streams.js';
import type { EventLog } from '../stores/log/event-log.js';
import type { Frame, StoredDecision } from '../stores/log/framing.js';
import { frameAt, streamFrames } from '../stores/log/read.js';
import { ownDecisionIn } from './decisions.js';
import { throwUnavailable } from './errors.js';

/** A decision of an account, with the stored events that it was read from. */
export type RecordedDecision = AccountDecision & Pick<StoredDecision, 'stored'>;

/** The decisions that start at `revisions`. */
export async function readDecisions(
  log: EventLog,
  customerId: string,
  revisions: readonly number[],
): Promise<RecordedDecision[]> {
  const stream = accountStream(customerId);
  const reads = revisions.map((revision) => frameAt(log, stream, revision));
  const frames = await Promise.all(reads).catch(throwUnavailable);
  return frames.map((frame, index) => {
    const decision = frame && recordedIn(frame);
    if (!decision) throw unreadable(stream, revisions[index] ?? 0, 'is no longer in the log');
    return decision;
  });
}

/** The group's stream: its decisions among those that start at `revisions`. */
export async function readGroup(
  log: EventLog,
  customerId: string,
  groupId: string,
  revisions: readonly number[],
): Promise<RecordedDecision[]> {
  return (await readDecisions(log, customerId, revisions)).filter((decision) => decision.groupId === groupId);
}

/** An account's whole decisions, from the first or from one that starts at a revision, with one page in memory at a time. */
export async function* readAccount(
  log: EventLog,
  customerId: string,
  fromRevision = 0,
): AsyncGenerator<RecordedDecision> {
  try {
    for await (const frames of streamFrames(log, accountStream(customerId), fromRevision)) {
      for (const frame of frames) {
        const decision = recordedIn(frame);
        if (decision) yield decision;
      }
    }
  } catch (error) {
    throwUnavailable(error);
  }
}

function recordedIn(frame: Frame): RecordedDecision | undefined {
  const decision = ownDecisionIn(frame) as AccountDecision | undefined;
  return decision && { ...decision, stored: frame.stored };
}
