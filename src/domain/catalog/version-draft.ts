import { isDeepStrictEqual } from 'node:util';
import type { IsoDate } from '../dates.js';
import { compareText } from '../sorted.js';
import type { Effective } from './events.js';
import {
  effectiveOf,
  inForce,
  inForceOrFirst,
  liveMoment,
  madeBy,
  momentAt,
  withVersion,
  type Version,
} from './versions.js';

/** One product has at most one change for each `effectiveFrom`. */
export interface Dated<Change> {
  readonly change: Change;
  readonly effectiveFrom: IsoDate | null;
}

interface AddedVersion<Value> {
  readonly value: Value;
  readonly effective: Effective;
  readonly isNewest: boolean;
}

/** Works out which versions some changes add to the stored ones. A change that is already made adds none. */
export class VersionDraft<Value> {
  readonly added: AddedVersion<Value>[] = [];
  versions: readonly Version<Value>[];

  constructor(
    stored: readonly Version<Value>[],
    private readonly now: number,
  ) {
    this.versions = madeBy(now, stored);
  }

  /** `complete` fills in what a change leaves out, from the version that it replaces or follows. */
  change<Change>(
    changes: readonly Dated<Change>[],
    complete: (change: Change, stored?: Value) => Value,
  ): this {
    const inDateOrder = changes.toSorted((a, b) => compareText(a.effectiveFrom ?? '', b.effectiveFrom ?? ''));
    for (const { change, effectiveFrom } of inDateOrder) {
      const effective = effectiveOf(this.versions, effectiveFrom, this.now);
      const moment =
        effectiveFrom === null ? liveMoment(this.now) : momentAt(Date.parse(effective.applies_from ?? ''));
      // An undated row on its own means "from now on". Beside dated rows it is their starting point.
      const replaced =
        effectiveFrom === null && changes.length === 1
          ? inForce(this.versions, moment)
          : this.versions.findLast((version) => version.effectiveFrom === effectiveFrom)?.value;
      const value = complete(change, replaced ?? inForceOrFirst(this.versions, moment));
      if (!isDeepStrictEqual(value, replaced)) this.#add(value, effective);
    }
    return this;
  }

  /** Adds a day's version again as it is, unless the draft already has one for that day. */
  restate(day: IsoDate): void {
    if (this.added.some(({ effective }) => effective.effective_from === day)) return;
    const stored = this.versions.findLast(({ effectiveFrom }) => effectiveFrom === day);
    if (stored) this.#add(stored.value, effectiveOf(this.versions, day, this.now));
  }

  #add(value: Value, effective: Effective): void {
    this.versions = withVersion(this.versions, value, effective, 0);
    this.added.push({ value, effective, isNewest: this.versions.at(-1)?.value === value });
  }
}
