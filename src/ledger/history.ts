import type { CatalogEvent, DatedNav, NavEvent } from '../domain/catalog/events.js';
import type { Decision } from '../domain/decision.js';
import type { AccountEvent } from '../domain/kinds/registry.js';
import { partOfGroup } from '../domain/kinds/trade/group.js';
import { unreadable } from '../domain/recognise.js';
import { accountStream, CATALOG_STREAM, navStream } from '../domain/streams.js';
import type { EventLog } from '../stores/log/event-log.js';
import type { Frame, StoredDecision } from '../stores/log/framing.js';
import { frameAt, streamFrames } from '../stores/log/read.js';
import { ownDecisionIn } from './decisions.js';
import { throwUnavailable } from './errors.js';
import { say } from './wording.js';

/** A decision, with the stored events that it was read from. */
type Recorded<Event> = Decision<Event> & Pick<StoredDecision, 'stored'>;
export type RecordedDecision = Recorded<AccountEvent>;

type NavCorrection = DatedNav & { readonly previous_nav: string } & Pick<Decision<NavEvent>, 'at' | 'actor'>;

/** The decisions that start at `revisions`. */
export async function readDecisions(
  log: EventLog,
  customerId: string,
  revisions: readonly number[],
): Promise<RecordedDecision[]> {
  const stream = accountStream(customerId);
  const reads = revisions.map((revision) => frameAt(log, stream, revision));
  const frames = await Promise.all(reads).catch(throwUnavailable);
  return frames.map((frame, index) => {
    const decision = frame && recordedIn(frame);
    if (!decision) throw unreadable(stream, revisions[index] ?? 0, say.eventGone());
    return decision;
  });
}

/** The group's stream: its decisions among those that start at `revisions`. */
export async function readGroup(
  log: EventLog,
  customerId: string,
  groupId: string,
  revisions: readonly number[],
): Promise<RecordedDecision[]> {
  return (await readDecisions(log, customerId, revisions)).flatMap(
    (decision) => partOfGroup(decision, groupId) ?? [],
  );
}

/** An account's whole decisions, from the first or from one that starts at a revision, with one page in memory at a time. */
export function readAccount(log: EventLog, customerId: string, from = 0): AsyncGenerator<RecordedDecision> {
  return readStream(log, accountStream(customerId), from);
}

/** The catalog's decisions, from one that starts at a revision. Its events may be large, so few are read ahead. */
export function readCatalog(log: EventLog, from: number): AsyncGenerator<Recorded<CatalogEvent>> {
  return readStream(log, CATALOG_STREAM, from, 32);
}

/** Every correction of a fund's NAVs, oldest first, or those from a decision that starts at a revision. */
export async function readNavCorrections(
  log: EventLog,
  productId: string,
  from = 0,
): Promise<NavCorrection[]> {
  const corrections: NavCorrection[] = [];
  for await (const { events, at, actor } of readStream<NavEvent>(log, navStream(productId), from)) {
    for (const { type, data } of events)
      if (type === 'NavCorrected') corrections.push({ ...data, at, actor });
  }
  return corrections;
}

async function* readStream<Event>(
  log: EventLog,
  stream: string,
  from: number,
  pageEvents?: number,
): AsyncGenerator<Recorded<Event>> {
  try {
    for await (const frames of streamFrames(log, stream, from, pageEvents)) {
      for (const frame of frames) {
        const decision = recordedIn<Event>(frame);
        if (decision) yield decision;
      }
    }
  } catch (error) {
    throwUnavailable(error);
  }
}

function recordedIn<Event = AccountEvent>(frame: Frame): Recorded<Event> | undefined {
  const decision = ownDecisionIn(frame) as Decision<Event> | undefined;
  return decision && { ...decision, stored: frame.stored };
}
