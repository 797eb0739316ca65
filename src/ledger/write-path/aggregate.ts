import type { Decision } from '../../domain/decision.js';
import { UndoLog } from '../../domain/undo-log.js';
import { detached, EMPTY_HEAD, recordedHash, type StreamHead } from '../../stores/log/envelope.js';
import {
  byteSize,
  NO_STREAM,
  StreamDeletedError,
  type EventLog,
  type NewEvent,
  type StoredEvent,
} from '../../stores/log/event-log.js';
import type { Frame } from '../../stores/log/framing.js';
import { PAGE_EVENTS, streamFrames } from '../../stores/log/read.js';
import { ownDecisionIn } from '../decisions.js';
import { Snapshot, type Folded } from '../snapshots/snapshot.js';
import type { Snapshots } from '../snapshots/snapshots.js';
import type { StreamModel } from './models.js';

/** One stream's state, folded up to `head`. */
export class Aggregate<State, Event> {
  readonly stream: string;
  state: State;
  head: StreamHead;
  /** The last incomplete decision that was passed over. Its writer, or a restore, may yet complete it. */
  #torn: { readonly before: StreamHead; readonly lastRevision: number } | undefined;
  readonly #snapshot: Snapshot<State> | undefined;
  #hasSoughtSnapshot = false;
  #unsavedBytes = 0;

  /** Without `snapshots` it reads and writes none, as an audit or a fold up to a past revision must. */
  constructor(
    readonly model: StreamModel<State, Event>,
    readonly subject: string,
    { from, snapshots }: { readonly from?: Folded<State>; readonly snapshots?: Snapshots | undefined } = {},
  ) {
    this.stream = model.streamOf(subject);
    this.state = from?.state ?? model.initialState(subject);
    this.head = from?.head ?? EMPTY_HEAD;
    this.#snapshot = snapshots && new Snapshot(snapshots, this.stream, model.isHandedOut);
  }

  /** Applies what the log has beyond the head, or as much of it as starts before a revision. Tells if there was any. */
  async catchUp(log: EventLog, beforeRevision = Infinity): Promise<boolean> {
    const { revision } = this.head;
    if (this.#torn?.lastRevision === revision) {
      // It may be long, so it is read again only if something has followed it.
      const isSound = !log.damage?.has(this.stream);
      if (isSound && (await log.readStream(this.stream, revision + 1, 1)).length === 0) return false;
      this.head = this.#torn.before;
    }
    const saved = this.#loadSnapshot();
    const firstRead = saved && (await this.#resume(log, saved));
    this.#hasSoughtSnapshot = true;
    const start = this.head;
    const pages = streamFrames(
      log,
      this.stream,
      firstRead ? start.revision + 1 : start,
      PAGE_EVENTS,
      firstRead,
    );
    for await (const frames of pages) {
      // A long stream then never lies in memory whole, and is not saved in one long step.
      if (this.head !== start) this.saveIfDue();
      for (const frame of frames) {
        if (frame.revision >= beforeRevision) return this.head.revision !== revision;
        // A stream that is wholly another application's is no damage of ours.
        if (frame.status === 'foreign' && frame.revision > 0) log.damage?.note(frame);
        this.#apply(frame);
      }
    }
    if (start.revision < (log.damage?.get(this.stream)?.revision ?? NO_STREAM))
      log.damage?.delete(this.stream);
    return this.head.revision !== revision;
  }

  /** Takes note that events whose effect the state already shows have been stored. */
  advance(head: StreamHead, events: readonly NewEvent[]): void {
    this.head = head;
    this.#unsavedBytes += byteSize(events, lengthOf);
  }

  /** Call it only while the state is that of the head. Tells whether it saved. */
  saveIfDue(isStopping = false): boolean {
    if (!this.#snapshot?.isDue(this.#unsavedBytes, isStopping)) return false;
    // Whoever loaded it would not know that its last decision may yet be completed.
    if (this.#torn?.lastRevision === this.head.revision || !this.#snapshot.save(this)) return false;
    this.#unsavedBytes = 0;
    return true;
  }

  /**
   * True once damage has been seen among the events that were folded, since only a new aggregate can tell if it lasts,
   * and once the state's pages cannot be relied on.
   */
  mustStartAgain(log: EventLog): boolean {
    return (
      this.#snapshot?.isSpent === true ||
      this.head.revision >= (log.damage?.get(this.stream)?.revision ?? Infinity)
    );
  }

  /** False once the log has been put back to a time before the head. */
  async isInLog(log: EventLog): Promise<boolean> {
    if (this.head.revision === NO_STREAM) return true;
    const [event] = await log.readStream(this.stream, this.head.revision, 1);
    return event !== undefined && recordedHash(event) === this.head.hash;
  }

  #loadSnapshot(): Folded<State> | undefined {
    if (this.#hasSoughtSnapshot) return undefined;
    const saved = this.#snapshot?.load();
    if (!this.#snapshot?.isOfDamagedStream) return saved;
    this.#snapshot.discard();
    return undefined;
  }

  /** Takes a snapshot's state if the log has its head. One read checks that, and gives what follows. */
  async #resume(log: EventLog, { state, head }: Folded<State>): Promise<StoredEvent[] | undefined> {
    const read = await log.readStream(this.stream, head.revision, PAGE_EVENTS).catch((error: unknown) => {
      if (error instanceof StreamDeletedError) return [];
      throw error;
    });
    if (read[0]?.revision !== head.revision || recordedHash(read[0]) !== head.hash)
      return void this.#snapshot?.discard();
    this.state = state;
    this.head = head;
    return read;
  }

  #apply(frame: Frame): void {
    const decision = ownDecisionIn(frame) as Decision<unknown> | undefined;
    if (decision) this.model.evolve(this.state, decision as Decision<Event>, UndoLog.NONE);
    if (frame.status === 'void') this.#torn = { before: this.head, lastRevision: frame.last.revision };
    this.advance({ revision: frame.last.revision, hash: detached(recordedHash(frame.last)) }, frame.stored);
  }
}

function lengthOf(text: string): number {
  return text.length;
}
