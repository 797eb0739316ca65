import type { EventLog } from './event-log.js';

/** The first flaw that is known in a stream. */
export interface Damage {
  readonly stream: string;
  readonly revision: number;
  /** Follows "Event 3 of account-C1" in a sentence. */
  readonly problem: string;
}

/** `damage` is undefined once the stream has been found sound. */
type OnChange = (stream: string, damage: Damage | undefined) => void;

interface Seen {
  readonly streams: Map<string, Damage>;
  onChange?: OnChange;
}

const seenByLog = new WeakMap<EventLog, Seen>();

function seenIn(log: EventLog): Seen {
  let seen = seenByLog.get(log);
  if (!seen) seenByLog.set(log, (seen = { streams: new Map() }));
  return seen;
}

/** What this process has seen, by stream. An entry stays until the write path has read its stream whole. */
export function damageSeen(log: EventLog): ReadonlyMap<string, Damage> {
  return seenIn(log).streams;
}

export function noteDamage(log: EventLog, { stream, revision, problem }: Damage): void {
  const { streams, onChange } = seenIn(log);
  const known = streams.get(stream);
  if (known && (known.revision < revision || (known.revision === revision && known.problem === problem)))
    return;
  const damage = { stream, revision, problem };
  streams.set(stream, damage);
  onChange?.(stream, damage);
}

export function clearDamage(log: EventLog, stream: string): void {
  const { streams, onChange } = seenIn(log);
  if (streams.delete(stream)) onChange?.(stream, undefined);
}

export function watchDamage(log: EventLog, onChange: OnChange | undefined): void {
  seenIn(log).onChange = onChange;
}

export function deletionOf(stream: string): Damage {
  return { stream, revision: 0, problem: 'has been deleted from EventStoreDB' };
}
