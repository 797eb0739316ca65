import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isoInstant } from '../../../domain/dates.js';
import { LedgerError } from '../../../domain/errors.js';
import { operationIdOf } from '../../../domain/ids.js';
import type { RestoreEvent } from '../../../domain/recognise.js';
import { RESTORE_STREAM } from '../../../domain/streams.js';
import type { Caller } from '../../../ledger/caller.js';
import { recordOperations } from '../../../ledger/record-operations.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { append, type SettledOutcome } from '../../../stores/log/append.js';
import { headAt } from '../../../stores/log/chain.js';
import { EMPTY_HEAD, encodeDecision } from '../../../stores/log/envelope.js';
import {
  LOG_START,
  NO_STREAM,
  type Append,
  type EventLog,
  type StoredEvent,
} from '../../../stores/log/event-log.js';
import { withExportFile, type ExportFile } from '../export/export-file.js';
import { Findings } from '../findings.js';
import { logHistory } from '../history.js';
import type { Progress } from '../../../ledger/background/job.js';
import { reasonOf } from '../../../messages/failure.js';
import type { Message } from '../../../messages/message.js';
import { Sealer, type Seal } from '../seal/seal.js';
import { checkedAppends } from './checked-appends.js';
import { storeInOrder, withoutFirst } from './store-in-order.js';
import { say } from './wording.js';

export interface Restored {
  readonly events: number;
  /** By this run: fewer if it resumed, and none if the restore had already finished. */
  readonly stored: number;
  readonly seal: Seal;
}

type Mark = (type: RestoreEvent['type']) => Promise<void>;

/** Fills an empty log from an export, or goes on where a restore of the same file stopped. */
export function restore(
  services: LedgerServices,
  path: string,
  caller: Caller,
  progress: Progress,
): Promise<Restored> {
  const { log, core } = services;
  return withExportFile(path, async (file) => {
    const marks = await log.readStream(RESTORE_STREAM, 0, 2);
    if (marks.length === 0 && (await log.head())) throw notEmpty();
    const present = marks.length === 0 ? new Sealer().seal() : await sealOfLog(log, Infinity);
    // The whole file is read before anything is stored.
    const checked = new Sealer(present);
    const checking = checkedAppends(file, checked, (done) => progress.onProgress?.(done, file.size, 'check'));
    while (!(await checking.next()).done);
    const seal = checked.seal();
    const done = { events: seal.events, stored: 0, seal };
    checkSameExport(marks, seal);
    if (marks.length === 2) {
      if ((await sealOfLog(log, seal.events)).digest !== seal.digest) throw notEmpty();
      return done;
    }
    if (!checked.holdsStart) throw notEmpty();
    // Marks would stop the log from taking another export.
    if (seal.events === 0) return done;
    const mark: Mark = (type) => appendMark(log, type, seal, { ...caller, at: isoInstant(core.now()) });
    // An append would begin a deleted stream again, after the events that it hides.
    if ((await log.deletedStreams?.(true))?.length) throw notEmpty();
    if (marks.length === 0) await begin(log, mark);
    const stored = await store(log, file, present.events, progress);
    if (stored.digest !== seal.digest) throw stopped(say.fileChanged());
    // Recorded while the log is still locked, so that no restore can be traded on without its record.
    const data = { export_id: seal.digest, events: seal.events, file_name: basename(path) };
    await recordOperations(log, services.runtime, caller, [{ type: 'LedgerRestored', data }]);
    await mark('RestoreFinished');
    services.tables.wake();
    return { ...done, stored: seal.events - present.events };
  });
}

function checkSameExport(marks: readonly StoredEvent[], { digest }: Seal): void {
  if (marks.every(({ data }) => (JSON.parse(data) as RestoreEvent['data']).export_id === digest)) return;
  throw marks.length === 1 ? new LedgerError('STATE_CONFLICT', say.otherUnfinished()) : notEmpty();
}

/** Of the log's first events. */
async function sealOfLog(log: EventLog, events: number): Promise<Seal> {
  const sealer = new Sealer();
  for await (const page of logHistory(log, await log.head(), new Findings()).all()) {
    for (const event of page) if (sealer.events < events) sealer.add(event);
    if (sealer.events === events) break;
  }
  return sealer.seal();
}

async function begin(log: EventLog, mark: Mark): Promise<void> {
  await mark('RestoreStarted');
  const [first] = await log.readAll(LOG_START, 1);
  if (first?.stream === RESTORE_STREAM) return;
  // Another process wrote first. Its ledger must not be left locked.
  await mark('RestoreFinished');
  throw notEmpty();
}

async function appendMark(
  log: EventLog,
  type: string,
  seal: Seal,
  by: Caller & { at: string },
): Promise<void> {
  // A second restore may be running, and have got here first.
  const marks = await log.readStream(RESTORE_STREAM, 0, 2);
  checkSameExport(marks, seal);
  const last = marks.at(-1);
  if (last?.type === 'RestoreFinished' || last?.type === type) return;
  const head = last ? headAt(last) : EMPTY_HEAD;
  const header = { ...by, groupId: operationIdOf(randomUUID()), catalogRevision: NO_STREAM };
  const { events } = encodeDecision(RESTORE_STREAM, head, header, [
    { type, data: { export_id: seal.digest } },
  ]);
  checkStored(await append(log, { stream: RESTORE_STREAM, expectedRevision: head.revision, events }, sleep));
}

/** Stores the file's events after the first `present`, and gives the seal of all that it read. */
async function store(log: EventLog, file: ExportFile, present: number, progress: Progress): Promise<Seal> {
  const sealer = new Sealer();
  const onRead = (done: number): void => progress.onProgress?.(done, file.size, 'restore');
  async function* missingAppends(batchBytes: number): AsyncGenerator<Append[]> {
    let toPass = present;
    for await (const appends of checkedAppends(file, sealer, onRead, batchBytes)) {
      yield appends.flatMap((whole) => {
        const passed = Math.min(toPass, whole.events.length);
        toPass -= passed;
        return passed < whole.events.length ? [withoutFirst(whole, passed)] : [];
      });
    }
  }
  const outcome = await storeInOrder(log, missingAppends);
  if (typeof outcome !== 'string') checkStored(outcome);
  const seal = sealer.seal();
  if (outcome === 'unsure' && (await sealOfLog(log, seal.events)).digest !== seal.digest)
    throw new LedgerError('STATE_CONFLICT', say.outOfOrder());
  return seal;
}

function checkStored(outcome: SettledOutcome): void {
  if (outcome.status === 'stored') return;
  throw stopped('cause' in outcome ? reasonOf(outcome.cause) : say.otherWriter());
}

function stopped(cause: Message): LedgerError {
  return new LedgerError('LEDGER_UNAVAILABLE', say.stopped({ cause }));
}

function notEmpty(): LedgerError {
  return new LedgerError('STATE_CONFLICT', say.notEmpty());
}
