import { streamKind, subjectOf } from '../../domain/streams.js';
import type { Message } from '../../messages/message.js';
import { worded } from '../../messages/worded.js';
import { say as text } from '../../messages/wording.js';
import type { EventLog } from '../../stores/log/event-log.js';
import { say as flaw } from '../../stores/log/wording.js';
import { mend } from '../../stores/tables/mend-wording.js';
import type { Discrepancy } from './schemas.js';
import { say } from './wording.js';

/** One cause can disturb a million figures. All are counted, and this many are listed. */
const MAX_LISTED = 1000;
const MAX_VALUE_LENGTH = 300;

export interface Place {
  readonly stream: string;
  readonly revision?: number;
  readonly groupId?: string | undefined;
}

export interface Problem {
  readonly field: string;
  readonly recorded?: unknown;
  readonly expected?: unknown;
  /** Follows the field's name in a sentence. By default it gives both values. */
  readonly message?: Message;
  readonly mend?: Message;
}

/** Findings as plain data, which can pass between threads. */
export type Found = Pick<Findings, 'discrepancies' | 'notes' | 'count'>;

/** What altered events give says nothing against a snapshot or a bookmark of the true ones. */
export function hasBrokenChain({ discrepancies }: Found): boolean {
  return discrepancies.some(({ check }) => check === 'chain');
}

/** What an audit has found so far. */
export class Findings {
  readonly discrepancies: Discrepancy[] = [];
  /** Worth knowing, and not wrong. */
  readonly notes: Message[] = [];
  count = 0;

  constructor(earlier?: Found) {
    if (earlier) this.join(earlier);
  }

  /** Whether all that is wrong is in what is made from the log, and can be made again. */
  get isLogSound(): boolean {
    const isListed = this.count === this.discrepancies.length;
    return isListed && this.discrepancies.every(({ check }) => check === 'snapshot' || check === 'table');
  }

  add(discrepancy: Discrepancy): void {
    if (++this.count <= MAX_LISTED) this.discrepancies.push(discrepancy);
  }

  found(): Found {
    return { discrepancies: this.discrepancies, notes: this.notes, count: this.count };
  }

  join({ discrepancies, notes, count }: Found): void {
    for (const discrepancy of discrepancies) this.add(discrepancy);
    this.notes.push(...notes.slice(0, MAX_LISTED - this.notes.length));
    this.count += count - discrepancies.length;
  }

  /** Something wrong in the log itself. */
  report(check: Discrepancy['check'], place: Place | undefined, problem: Problem): void {
    if (this.count >= MAX_LISTED) return void this.count++;
    const [recorded, expected] = [shown(problem.recorded), shown(problem.expected)];
    const message =
      problem.message ??
      say.differs({ recorded: recorded ?? say.missing(), expected: expected ?? say.absent() });
    this.add({
      check,
      stream: place?.stream ?? null,
      revision: place?.revision ?? null,
      customer_id: place && streamKind(place.stream) === 'account' ? subjectOf(place.stream) : null,
      group_id: shown(place?.groupId),
      field: problem.field,
      recorded,
      expected,
      ...worded({
        message: say.ofField({ field: problem.field, problem: message }),
        mend:
          problem.mend ??
          (check === 'decision' || check === 'conservation' ? mend.figures() : mend.history()),
      }),
    });
  }

  /** Tells this process's write path, which may hold those streams in its cache. */
  stopDamagedStreams(log: EventLog): void {
    for (const { check, stream, revision } of this.discrepancies) {
      if (check === 'chain' && stream !== null && revision !== null)
        log.damage?.note({ stream, revision, problem: flaw.damaged() });
    }
  }

  note(note: Message): void {
    if (this.notes.length < MAX_LISTED) this.notes.push(note);
  }
}

function shown(value: unknown): string | null {
  if (value === undefined) return null;
  return (typeof value === 'string' ? value : JSON.stringify(value)).slice(0, MAX_VALUE_LENGTH);
}

/** One line that says where a discrepancy is, and what. */
export function describe({
  stream,
  revision,
  customer_id,
  group_id,
  message_i18n: problem,
}: Discrepancy): Message {
  const place = [
    customer_id === null ? stream : say.account({ customer_id }),
    revision === null ? null : say.event({ revision }),
    group_id === null ? null : say.group({ group_id }),
  ].filter((part) => part !== null);
  return place.length > 0 ? text.about({ subject: place, problem }) : problem;
}
