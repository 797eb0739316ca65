import { recognise, type LedgerDecision } from '../../../domain/recognise.js';
import { reasonOf } from '../../../messages/failure.js';
import { envelopeOf, type Frame, type StoredDecision } from '../../../stores/log/framing.js';
import type { Findings } from '../findings.js';
import { say } from './wording.js';

/** The decision that a frame holds. Where there is none to apply, the findings say why. */
export function checkedDecision(frame: Frame, findings: Findings): LedgerDecision | undefined {
  if (frame.status !== 'whole') return void reportBroken(frame, findings);
  if (!sharesOneEnvelope(frame)) {
    findings.report('chain', frame, { field: 'metadata', message: say.differsWithin() });
  }
  try {
    return recognise(frame);
  } catch (error) {
    const message = say.unknown({ cause: reasonOf(error) });
    return void findings.report('chain', frame, { field: 'type', message });
  }
}

function reportBroken(frame: Exclude<Frame, StoredDecision>, findings: Findings): void {
  const { stream, revision, stored, last } = frame;
  const envelope = envelopeOf(stored[0] ?? last);
  const place = { stream, revision, groupId: envelope?.$correlationId };
  if (frame.status !== 'void') {
    findings.report('chain', place, { field: last.type, message: frame.problem });
  } else if (envelope?.index === 0) {
    findings.note(
      say.voidDecision({
        group_id: place.groupId ?? null,
        revision,
        stream,
        stored: stored.length,
        count: envelope.count,
      }),
    );
  } else {
    // A torn append loses its end, never its start.
    findings.report('chain', place, { field: 'metadata.index', recorded: envelope?.index, expected: 0 });
  }
}

function sharesOneEnvelope({ stored, last }: StoredDecision): boolean {
  const shared = last.metadata.slice(0, last.metadata.lastIndexOf('"index":'));
  // On so long a text, `startsWith` takes many times as long.
  return stored.every(({ metadata }) => metadata.slice(0, shared.length) === shared);
}
