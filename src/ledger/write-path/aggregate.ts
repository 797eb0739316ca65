import type { Decision } from '../../domain/decision.js';
import { UndoLog } from '../../domain/undo-log.js';
import { detached, EMPTY_HEAD, recordedHash, type StreamHead } from '../../stores/log/envelope.js';
import { NO_STREAM, type EventLog } from '../../stores/log/event-log.js';
import type { Frame } from '../../stores/log/framing.js';
import { streamFrames } from '../../stores/log/read.js';
import { ownDecisionIn } from '../decisions.js';
import type { StreamModel } from './models.js';

/** One stream's state, folded up to `head`. */
export class Aggregate<State, Event> {
  readonly stream: string;
  readonly state: State;
  head: StreamHead;
  /** The last incomplete decision that was passed over. Its writer, or a restore, may yet complete it. */
  #torn: { readonly before: StreamHead; readonly lastRevision: number } | undefined;

  constructor(
    readonly model: StreamModel<State, Event>,
    readonly subject: string,
    from?: { readonly state: State; readonly head: StreamHead },
  ) {
    this.stream = model.streamOf(subject);
    this.state = from?.state ?? model.initialState(subject);
    this.head = from?.head ?? EMPTY_HEAD;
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
    const start = this.head;
    for await (const frames of streamFrames(log, this.stream, start)) {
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

  /** True once damage has been seen among the events that were folded. Only a new aggregate can tell if it lasts. */
  holdsDamage(log: EventLog): boolean {
    return this.head.revision >= (log.damage?.get(this.stream)?.revision ?? Infinity);
  }

  /** False once the log has been put back to a time before the head. */
  async isInLog(log: EventLog): Promise<boolean> {
    if (this.head.revision === NO_STREAM) return true;
    const [event] = await log.readStream(this.stream, this.head.revision, 1);
    return event !== undefined && recordedHash(event) === this.head.hash;
  }

  #apply(frame: Frame): void {
    const decision = ownDecisionIn(frame) as Decision<unknown> | undefined;
    if (decision) this.model.evolve(this.state, decision as Decision<Event>, UndoLog.NONE);
    if (frame.status === 'void') this.#torn = { before: this.head, lastRevision: frame.last.revision };
    this.head = { revision: frame.last.revision, hash: detached(recordedHash(frame.last)) };
  }
}
