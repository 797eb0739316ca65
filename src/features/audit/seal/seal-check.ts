import type { Message } from '../../../messages/message.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import { envelopeOf } from '../../../stores/log/framing.js';
import type { Findings } from '../findings.js';
import { MILESTONE_DIGITS, milestoneStep, Sealer, type Seal } from './seal.js';
import { StreamSketch } from './stream-sketch.js';
import { say } from './wording.js';

const MAX_SUSPECTS = 20;

/** Checks that a history starts with the events that were sealed, and if not, narrows down where. */
export class SealCheck {
  readonly #sealer = new Sealer();
  readonly #streams: StreamSketch;
  readonly #step: number;
  /** Up to here the milestones agree. */
  #agreed = { events: 0, at: '' };

  constructor(private readonly seal: Seal) {
    this.#streams = new StreamSketch(seal.streams);
    this.#step = milestoneStep(seal.events);
  }

  add(event: StoredEvent): void {
    this.#streams.add(event);
    if (this.#sealer.events === this.seal.events) return;
    this.#sealer.add(event);
    const { events } = this.#sealer;
    if (events !== this.#agreed.events + this.#step) return;
    const end = (events / this.#step) * MILESTONE_DIGITS;
    if (this.#sealer.digest().startsWith(this.seal.milestones.slice(end - MILESTONE_DIGITS, end) || '-')) {
      this.#agreed = { events, at: envelopeOf(event)?.at ?? '' };
    }
  }

  finish(streams: Iterable<string>, findings: Findings): void {
    const { events, digest } = this.seal;
    const recorded = this.#sealer.digest();
    if (this.#sealer.events === events && recorded === digest) return;
    const message = say.broken({ where: this.#whereItParts() });
    findings.report('seal', undefined, { field: 'seal', recorded, expected: digest, message });
    const suspects = [...streams].filter((stream) => this.#streams.suspects(stream));
    if (suspects.length === 0) {
      findings.note(say.noSuspect());
    } else if (suspects.length > MAX_SUSPECTS) {
      findings.note(say.manySuspects());
    } else {
      const problem = {
        field: 'stream',
        message: suspects.length > 1 ? say.probablyDiffers() : say.differs(),
      };
      for (const stream of suspects) findings.report('seal', { stream }, problem);
    }
  }

  #whereItParts(): Message {
    const { events: agreed, at } = this.#agreed;
    const [held, sealed] = [this.#sealer.events, this.seal.events];
    const shortfall = held < sealed ? say.shortfall({ held, sealed }) : null;
    const [from, to] = [agreed + 1, Math.min(agreed + this.#step, sealed)];
    return say.firstDifference({ shortfall, from, to, after: at && say.after({ at }) });
  }
}
