import {
  detached,
  EMPTY_HEAD,
  expectedHash,
  recordedHash,
  type StreamHead,
} from '../../../stores/log/envelope.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import { envelopeOf } from '../../../stores/log/framing.js';
import type { Findings, Problem } from '../findings.js';
import { say } from './wording.js';

/** Follows every stream's hash chain. It goes on from the stored hash, so that a break is reported once. */
export class Chains {
  readonly heads = new Map<string, StreamHead>();

  constructor(private readonly findings: Findings) {}

  follow(event: StoredEvent): void {
    const { stream, revision, type } = event;
    const head = this.heads.get(stream);
    const before = head ?? EMPTY_HEAD;
    const [expected, recorded] = [expectedHash(before.hash, event), recordedHash(event)];
    if (revision !== before.revision + 1) {
      const message = say.wrongRevision({ found: revision, due: before.revision + 1 });
      this.#report(event, { field: 'revision', recorded: revision, expected: before.revision + 1, message });
    } else if (expected !== recorded) {
      const message = say.altered();
      this.#report(event, { field: `${type}.hash`, recorded, expected, message });
    }
    const hash = expected === recorded ? expected : detached(recorded);
    this.heads.set(head ? stream : detached(stream), { revision, hash });
  }

  #report(event: StoredEvent, problem: Problem): void {
    this.findings.report('chain', { ...event, groupId: envelopeOf(event)?.$correlationId }, problem);
  }
}
