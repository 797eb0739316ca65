import {
  LogStoppedError,
  LogUnavailableError,
  type AppendOutcome,
  type EventLog,
  type StoredEvent,
} from './event-log.js';
import { positionOf, witnessOf, type Witness } from './witness.js';
import { say } from './wording.js';

const LOST = {
  node: say.lostToNode(),
  tables: say.lostToTables(),
};

/** `knownTo` says who remembers the missing event. The message is for any caller, and so names no stream. */
export class LogLostError extends LogStoppedError {
  constructor(
    readonly knownTo: keyof typeof LOST,
    readonly witness: Witness,
  ) {
    super(LOST[knownTo]);
  }
}

interface GuardOptions {
  /** Streams whose reads need no check, because every turn that reads one then reads a stream that is checked. */
  readonly isCheckedByTurn: (stream: string) => boolean;
  /** Whether the log lacks one of the tables' witnesses for a reason that is no loss. */
  readonly isExcused: (witness: Witness) => Promise<boolean>;
  /** Called when a loss is first seen, and with nothing once the log holds every witness again. */
  readonly onChange: (loss?: LogLostError) => void;
}

export interface LogGuard {
  /** Fails every read and append for as long as the log lacks a witness. */
  readonly log: EventLog;
  /** For the work that examines or mends a loss. */
  readonly unguarded: EventLog;
  /** Names the last event that a projection has applied, if any, in place of the one named before. */
  readonly expect: (projection: string, witness: Witness | undefined) => void;
}

/** Checks that a log still has its witnesses: the newest events that this process wrote or read, and that the tables applied. */
export function guardLog(log: EventLog, { isCheckedByTurn, isExcused, onChange }: GuardOptions): LogGuard {
  /** `checked` is the newest that a check has found. The other two came later, so the log may have been replaced before them. */
  const own: { checked?: Witness; written?: Witness; read?: Witness } = {};
  /** Of `own.written`. Appends are not always answered in the order in which they were stored. */
  let writtenPosition = -Infinity;
  /** Appends whose answers gave no position, until a check has found them. */
  const unplaced = new Set<Witness>();
  const ofTables = new Map<string, { readonly witness: Witness; isFound?: boolean }>();
  let newestPosition = -Infinity;
  let loss: LogLostError | undefined;
  /** A server that has failed may come back with other files, so the next call waits for a check. */
  let isSuspect = false;
  let running: Promise<unknown> = Promise.resolve();
  let notYetStarted: Promise<void> | undefined;

  /** Calls that come together share one check, which starts after all of them. */
  const check = (): Promise<void> => (notYetStarted ??= running = running.then(checkNow, checkNow));

  async function checkNow(): Promise<void> {
    notYetStarted = undefined;
    try {
      await checkWitnesses();
      if (loss) onChange();
      [loss, isSuspect] = [undefined, false];
    } catch (error) {
      isSuspect = true;
      if (error instanceof LogLostError) {
        if (!loss) onChange(error);
        loss = error;
      }
      throw error;
    }
  }

  /** A log loses its newest events first, so once all witnesses are found, only the newest needs checking again. */
  async function checkWitnesses(): Promise<void> {
    const { checked, written, read } = own;
    const mine = [checked, written, read, ...unplaced].filter((witness) => witness !== undefined);
    const theirs = [...ofTables.values()].filter(({ isFound }) => !isFound);
    const witnesses = [...mine, ...theirs.map(({ witness }) => witness)];
    const positions = await Promise.all(witnesses.map((witness) => positionOf(log, witness)));
    let newest: { witness: Witness; position: number } | undefined;
    for (const [index, witness] of witnesses.entries()) {
      const position = positions[index];
      if (position !== undefined) {
        if (!newest || position > newest.position) newest = { witness, position };
      } else if (index < mine.length) throw new LogLostError('node', witness);
      else if (!(await isExcused(witness))) throw new LogLostError('tables', witness);
    }
    theirs.forEach((each, index) => (each.isFound = positions[mine.length + index] !== undefined));
    own.checked = newest?.witness;
    newestPosition = Math.max(newestPosition, newest?.position ?? -Infinity);
    if (own.written === written) own.written = undefined;
    if (own.read === read) own.read = undefined;
    for (const witness of mine) unplaced.delete(witness);
  }

  function noteWritten(witness: Witness | undefined, position: number | undefined): void {
    if (!witness) return;
    if (position === undefined) unplaced.add(witness);
    else if (!own.written || position > writtenPosition) [own.written, writtenPosition] = [witness, position];
  }

  async function reading<Found extends StoredEvent[] | StoredEvent | undefined>(
    read: () => Promise<Found>,
    needsCheck: boolean,
  ): Promise<Found> {
    try {
      if (isSuspect) await check();
      const found = needsCheck ? (await Promise.all([read(), check()]))[0] : await read();
      const last: StoredEvent | undefined = Array.isArray(found) ? found.at(-1) : found;
      if (last && last.position > newestPosition) {
        newestPosition = last.position;
        own.read = witnessOf(last.stream, last.revision, last) ?? own.read;
      }
      return found;
    } catch (error) {
      if (error instanceof LogUnavailableError) isSuspect = true;
      throw error;
    }
  }

  const append: EventLog['append'] = (stream, expectedRevision, events) => {
    const noted = (outcome: AppendOutcome): AppendOutcome => {
      const last = events.at(-1);
      if ('cause' in outcome) isSuspect = true;
      else if (outcome.status === 'stored' && last)
        noteWritten(witnessOf(stream, expectedRevision + events.length, last), outcome.position);
      return outcome;
    };
    const send = (): Promise<AppendOutcome> => log.append(stream, expectedRevision, events).then(noted);
    return isSuspect ? check().then(send, (cause: unknown) => ({ status: 'refused', cause })) : send();
  };

  return {
    log: {
      ...log,
      append,
      readStream: (stream, from, limit) =>
        reading(() => log.readStream(stream, from, limit), !isCheckedByTurn(stream)),
      readAll: (after, limit) => reading(() => log.readAll(after, limit), true),
      head: (before) => reading(() => log.head(before), true),
    },
    unguarded: log,
    expect(projection, witness) {
      if (!witness) ofTables.delete(projection);
      else if (witness.hash !== ofTables.get(projection)?.witness.hash) {
        ofTables.set(projection, { witness });
        isSuspect = true;
      }
    },
  };
}
