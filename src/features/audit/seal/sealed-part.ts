import { createHash } from 'node:crypto';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import type { Findings } from '../findings.js';
import { digestLineOf, type Seal } from './seal.js';
import { say } from './wording.js';

/** Takes the sealed events off the start of a history, and checks that they carry the hashes that were sealed. */
export class SealedPart {
  readonly #digest = createHash('sha256');
  #events = 0;

  constructor(private readonly seal: Seal) {}

  /** How many of the page's first events are sealed ones. */
  take(page: readonly StoredEvent[]): number {
    const sealed = page.slice(0, this.seal.events - this.#events);
    this.#digest.update(sealed.map(digestLineOf).join(''));
    this.#events += sealed.length;
    return sealed.length;
  }

  finish(findings: Findings): void {
    const [recorded, expected] = [this.#digest.digest('hex'), this.seal.digest];
    if (this.#events === this.seal.events && recorded === expected) return;
    const message = say.brokenSomewhere();
    findings.report('seal', undefined, { field: 'seal', recorded, expected, message });
  }
}
