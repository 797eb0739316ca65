import { messageOf } from '../../../domain/errors.js';
import { recognise, type LedgerDecision } from '../../../domain/recognise.js';
import { render } from '../../../messages/render.js';
import { envelopeOf, type Frame, type StoredDecision } from '../../../stores/log/framing.js';
import type { Findings } from '../findings.js';

/** The decision that a frame holds. Where there is none to apply, the findings say why. */
export function checkedDecision(frame: Frame, findings: Findings): LedgerDecision | undefined {
  if (frame.status !== 'whole') return void reportBroken(frame, findings);
  if (!sharesOneEnvelope(frame)) {
    findings.report('chain', frame, { field: 'metadata', message: 'differs within one decision' });
  }
  try {
    return recognise(frame);
  } catch (error) {
    const message = `is unknown. ${messageOf(error)}`;
    return void findings.report('chain', frame, { field: 'type', message });
  }
}

function reportBroken(frame: Exclude<Frame, StoredDecision>, findings: Findings): void {
  const { stream, revision, stored, last } = frame;
  const envelope = envelopeOf(stored[0] ?? last);
  const place = { stream, revision, groupId: envelope?.$correlationId };
  if (frame.status !== 'void') {
    findings.report('chain', place, { field: last.type, message: render(frame.problem) });
  } else if (envelope?.index === 0) {
    findings.note(
      `Group ${place.groupId} has a void decision at event ${revision} of ${stream}: ` +
        `${stored.length} of its ${envelope.count} events were stored, so it has not taken effect.`,
    );
  } else {
    // A torn append loses its end, never its start.
    findings.report('chain', place, { field: 'metadata.index', recorded: envelope?.index, expected: 0 });
  }
}

function sharesOneEnvelope({ stored, last }: StoredDecision): boolean {
  const shared = last.metadata.slice(0, last.metadata.lastIndexOf('"index":'));
  return stored.every(({ metadata }) => metadata.startsWith(shared));
}
