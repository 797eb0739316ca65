import { LedgerError } from '../domain/errors.js';
import { recognise, unreadable, type LedgerDecision } from '../domain/recognise.js';
import type { Frame } from '../stores/log/framing.js';
import { say } from './wording.js';

/** For a reader of the whole log: nothing if the frame is void or foreign. What cannot be read is refused. */
export function decisionIn(frame: Frame): LedgerDecision | undefined {
  return frame.status === 'foreign' ? undefined : ownDecisionIn(frame);
}

/** For a reader of one stream, which the ledger cannot share with another application. */
export function ownDecisionIn(frame: Frame): LedgerDecision | undefined {
  if (frame.status === 'whole') return recognise(frame);
  if (frame.status === 'void') return undefined;
  if (frame.status === 'foreign') {
    throw new LedgerError(
      'STREAM_UNREADABLE',
      say.foreignEvent({ revision: frame.revision, stream: frame.stream, problem: frame.problem }),
    );
  }
  throw unreadable(frame.stream, frame.last.revision, frame.problem);
}
