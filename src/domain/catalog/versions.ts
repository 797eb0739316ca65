import { dateOf, isoInstant, startOf, type IsoDate } from '../dates.js';
import { partitionPoint } from '../sorted.js';
import type { Effective } from './events.js';

/** One state of something that changes over time. Lists are ordered by `from`, then as recorded. */
export interface Version<Value> {
  readonly value: Value;
  readonly from: number;
  readonly effectiveFrom: IsoDate | null;
  /** Of the catalog event that set it. */
  readonly revision: number;
}

export interface Moment {
  readonly at: number;
  /** `at` is now or later. Every known undated change then counts, even if its importer's clock ran ahead of ours. */
  readonly live: boolean;
  /** Changes recorded after this catalog revision do not count. */
  readonly knownAt: number;
}

export function liveMoment(now: number): Moment {
  return { at: now, live: true, knownAt: Infinity };
}

export function momentAt(at: number, knownAt = Infinity): Moment {
  return { at, live: false, knownAt };
}

export function inForce<Value>(versions: readonly Version<Value>[], moment: Moment): Value | undefined {
  return versions.findLast(
    ({ from, effectiveFrom, revision }) =>
      revision <= moment.knownAt && (from <= moment.at || (moment.live && effectiveFrom === null)),
  )?.value;
}

/** As `inForce`, but the first version applies from the beginning. */
export function inForceOrFirst<Value>(
  versions: readonly Version<Value>[],
  moment: Moment,
): Value | undefined {
  const found = inForce(versions, moment);
  if (found !== undefined) return found;
  const known = versions.filter(({ revision }) => revision <= moment.knownAt);
  const candidates = known.length > 0 ? known : versions;
  return candidates.findLast(({ from }) => from === candidates[0]?.from)?.value;
}

export function withVersion<Value>(
  versions: readonly Version<Value>[],
  value: Value,
  { applies_from, effective_from }: Effective,
  revision: number,
): Version<Value>[] {
  const from = applies_from === null ? -Infinity : Date.parse(applies_from);
  const index = partitionPoint(versions, (version) => version.from <= from);
  return versions.toSpliced(index, 0, { value, from, effectiveFrom: effective_from, revision });
}

/**
 * An undated change that is already recorded cannot have been made after now, whatever its importer's clock said.
 * None passes the version before it, since the clock that is wrong may be this one.
 */
export function madeBy<Value>(now: number, versions: readonly Version<Value>[]): Version<Value>[] {
  let latest = now;
  return versions.map((version) => {
    if (version.effectiveFrom !== null) latest = Math.max(latest, version.from);
    return version.from > latest ? { ...version, from: latest } : version;
  });
}

/** When a change recorded now starts to apply. */
export function effectiveOf(
  versions: readonly Version<unknown>[],
  day: IsoDate | null,
  now: number,
): Effective {
  if (day !== null) {
    // Filed at midnight, it would be overtaken by an undated change that came before it on that day.
    const sameDay = versions.findLast(({ from }) => from > startOf(day) && dateOf(from) === day);
    return { effective_from: day, applies_from: isoInstant(sameDay?.from ?? startOf(day)) };
  }
  if (versions.length === 0) return { effective_from: null, applies_from: null };
  // This change must not be filed behind the one that it replaces.
  const previous = versions.findLast(({ effectiveFrom }) => effectiveFrom === null)?.from ?? now;
  return { effective_from: null, applies_from: isoInstant(Math.max(now, previous)) };
}
