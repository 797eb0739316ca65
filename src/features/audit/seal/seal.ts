import { createHash } from 'node:crypto';
import { z } from 'zod';
import { issueText } from '../../../domain/issues.js';
import { recordedHash } from '../../../stores/log/envelope.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import { envelopeOf } from '../../../stores/log/framing.js';
import { StreamSketch } from './stream-sketch.js';
import { say } from './wording.js';

const MAX_MILESTONES = 16;
export const MILESTONE_DIGITS = 8;

/** `events` and `digest` are the proof. The rest only helps to find where a history parts from it. */
export const sealSchema = z.object({
  format: z.literal('fund-ledger-seal'),
  version: z.literal(1),
  events: z.int().min(0),
  /** The time of the last event. */
  through: z.string().nullable(),
  digest: z.string().regex(/^[0-9a-f]{64}$/, issueText(say.digest())),
  /** The start of the digest after every `milestoneStep(events)` events. */
  milestones: z.string().regex(/^([0-9a-f]{8}){0,16}$/),
  streams: z.base64().length(StreamSketch.TEXT_LENGTH),
});

export type Seal = z.output<typeof sealSchema>;

/** The smallest power of two that leaves at most 16 milestones. */
export function milestoneStep(events: number): number {
  let step = 1;
  while (Math.floor(events / step) > MAX_MILESTONES) step *= 2;
  return step;
}

export function digestLineOf(event: StoredEvent): string {
  return `${recordedHash(event)}\n`;
}

/** Digests events' hashes in log order. No position enters, so every copy of a log has the same seal. */
export class Sealer {
  events = 0;
  readonly #digest = createHash('sha256');
  readonly #streams = new StreamSketch();
  #milestones: string[] = [];
  #step = 1;
  #last: StoredEvent | undefined;
  #startDigest: string | undefined;

  /** `start` is the seal of an earlier history, which this one may have to go on from. */
  constructor(private readonly start?: Pick<Seal, 'events' | 'digest'>) {}

  get holdsStart(): boolean {
    return !this.start?.events || this.#startDigest === this.start.digest;
  }

  add(event: StoredEvent): void {
    this.#digest.update(digestLineOf(event));
    this.#streams.add(event);
    this.#last = event;
    if (++this.events === this.start?.events) this.#startDigest = this.digest();
    if (this.events % this.#step > 0) return;
    if (this.#milestones.push(this.digest().slice(0, MILESTONE_DIGITS)) > MAX_MILESTONES) {
      this.#milestones = this.#milestones.filter((_, index) => index % 2 === 1);
      this.#step *= 2;
    }
  }

  digest(): string {
    return this.#digest.copy().digest('hex');
  }

  seal(): Seal {
    return {
      format: 'fund-ledger-seal',
      version: 1,
      events: this.events,
      through: (this.#last && envelopeOf(this.#last)?.at) ?? null,
      digest: this.digest(),
      milestones: this.#milestones.join(''),
      streams: this.#streams.toString(),
    };
  }
}
