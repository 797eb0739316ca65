import type { EventLog } from './event-log.js';

/** The first flaw that is known in a stream. */
export interface Damage {
  readonly stream: string;
  readonly revision: number;
  /** Follows "Event 3 of account-C1" in a sentence. */
  readonly problem: string;
}

const damageByLog = new WeakMap<EventLog, Map<string, Damage>>();

/** What this process has seen, by stream. An entry stays until the write path has read its stream whole. */
export function damageSeen(log: EventLog): Map<string, Damage> {
  let seen = damageByLog.get(log);
  if (!seen) damageByLog.set(log, (seen = new Map<string, Damage>()));
  return seen;
}

export function deletionOf(stream: string): Damage {
  return { stream, revision: 0, problem: 'has been deleted from EventStoreDB' };
}

export function noteDamage(log: EventLog, { stream, revision, problem }: Damage): void {
  const seen = damageSeen(log);
  if (revision <= (seen.get(stream)?.revision ?? Infinity)) seen.set(stream, { stream, revision, problem });
}
