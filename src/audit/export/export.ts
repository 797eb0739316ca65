import { randomUUID } from 'node:crypto';
import { open, rename, rm, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { unreadable } from '../../domain/decision.js';
import type { EventLog, StoredEvent } from '../../log/event-log.js';
import { lastDecided } from '../../log/read.js';
import { Chains } from '../checks/chains.js';
import { Findings } from '../findings.js';
import { logHistory } from '../history.js';
import type { Progress } from '../progress.js';
import type { Discrepancy } from '../schemas.js';
import { Sealer, type Seal } from '../seal/seal.js';
import { badExport, exportedEvents, withExportFile, type ExportFile } from './export-file.js';
import { eventIn, HEADER, lineOf, trailerOf } from './format.js';

export interface Exported {
  /** False if hashes do not hold. The file then serves as evidence, and no restore will take it. */
  readonly ok: boolean;
  readonly file: string;
  readonly events: number;
  readonly seal: Seal;
  readonly discrepancies: Discrepancy[];
}

/** Writes the log up to its last whole decision. The name is taken only by a file that is complete and on disk. */
export async function exportLog(log: EventLog, file: string, progress: Progress): Promise<Exported> {
  const temporary = `${file}.${randomUUID().slice(0, 8)}.partial`;
  const findings = new Findings();
  try {
    await checkReplaceable(log, file);
    const seal = await durably(temporary, 'wx', (handle) => write(log, handle, findings, progress));
    await rename(temporary, file);
    await durably(dirname(file), 'r', () => Promise.resolve());
    return {
      ok: findings.count === 0,
      file,
      events: seal.events,
      seal,
      discrepancies: findings.discrepancies,
    };
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw error instanceof Error && 'syscall' in error
      ? badExport(file, `cannot be written (${error.message})`)
      : error;
  }
}

/** A mistyped name must not cost `events.db`, nor a mistyped data folder another ledger's backup. */
async function checkReplaceable(log: EventLog, file: string): Promise<void> {
  const existing = await stat(file).catch(() => undefined);
  if (!existing || (existing.isFile() && existing.size === 0)) return;
  const isOurs =
    existing.isFile() && (await withExportFile(file, (old) => startsAlike(log, old)).catch(() => false));
  if (!isOurs) throw badExport(file, 'exists, and is not an export of this ledger. Choose another name');
}

async function startsAlike(log: EventLog, file: ExportFile): Promise<boolean> {
  for await (const [first] of exportedEvents(file, new Findings())) {
    if (first) return (await log.readStream(first.stream, first.revision, 1))[0]?.id === first.id;
  }
  return true;
}

async function durably<Value>(
  path: string,
  flags: string,
  use: (handle: FileHandle) => Promise<Value>,
): Promise<Value> {
  const handle = await open(path, flags, 0o600);
  try {
    const value = await use(handle);
    await handle.sync();
    return value;
  } finally {
    await handle.close();
  }
}

async function write(
  log: EventLog,
  handle: FileHandle,
  findings: Findings,
  { onProgress }: Progress,
): Promise<Seal> {
  const chains = new Chains(findings);
  const sealer = new Sealer();
  const history = logHistory(log, await lastDecided(log));
  await handle.appendFile(`${HEADER}\n`);
  for await (const page of history.all((done, total) => onProgress?.(done, total, 'export'))) {
    let text = '';
    for (const event of page) {
      chains.follow(event);
      sealer.add(event);
      if (findings.count > 0) checkFitsALine(event);
      text += `${lineOf(event)}\n`;
    }
    await handle.appendFile(text);
  }
  await handle.appendFile(`${JSON.stringify(trailerOf(sealer))}\n`);
  return sealer.seal();
}

function checkFitsALine(event: StoredEvent): void {
  const line = lineOf(event);
  if (line.includes('\n') || !eventIn(line, 0))
    throw unreadable(event.stream, event.revision, 'has no envelope');
}
