import { randomUUID } from 'node:crypto';
import { rename, rm, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { unreadable } from '../../../domain/recognise.js';
import { durably } from '../../../process/durably.js';
import type { EventLog, StoredEvent } from '../../../stores/log/event-log.js';
import { Findings } from '../findings.js';
import type { Progress } from '../../../ledger/background/job.js';
import type { Message } from '../../../messages/message.js';
import { worded } from '../../../messages/worded.js';
import { say as flaw } from '../../../stores/log/wording.js';
import type { Discrepancy } from '../schemas.js';
import { sealedPages } from '../seal/seal-log.js';
import { Sealer, type Seal } from '../seal/seal.js';
import { badExport, exportedEvents, withExportFile, type ExportFile } from './export-file.js';
import { eventIn, HEADER, lineOf, trailerOf } from './format.js';
import { stateOf, takeName } from './take-name.js';
import { say } from './wording.js';

export interface Exported {
  /** False if hashes do not hold, or a stream was deleted. The file then serves as evidence. */
  readonly ok: boolean;
  /** Evidence replaces nothing: if the name was taken, this is a new name beside it. */
  readonly file: string;
  readonly events: number;
  readonly seal: Seal;
  readonly discrepancies: Discrepancy[];
  /** What was left out, and is not wrong: other applications' streams. */
  readonly notes: string[];
  readonly notes_i18n: Message[];
}

/**
 * Writes the log up to its last whole decision. The name is taken only by a file that is complete and on disk,
 * and that holds every event of the file it replaces.
 */
export async function exportLog(log: EventLog, name: string, { onProgress }: Progress): Promise<Exported> {
  const beside = `${name}.${randomUUID().slice(0, 8)}`;
  const temporary = `${beside}.partial`;
  const findings = new Findings();
  try {
    const examined = stateOf(name);
    const older = await olderExport(name);
    const sealer = new Sealer(older);
    const pages = sealedPages(log, sealer, findings, (done, total) => onProgress?.(done, total, 'export'));
    await durably(temporary, 'wx', async (handle) => {
      await handle.appendFile(`${HEADER}\n`);
      for await (const page of pages) {
        if (findings.count > 0) page.forEach(checkFitsALine);
        await handle.appendFile(page.map((event) => `${lineOf(event)}\n`).join(''));
      }
      await handle.appendFile(`${JSON.stringify(trailerOf(sealer))}\n`);
    });
    findings.stopDamagedStreams(log);
    const ok = findings.count === 0;
    if (ok && !sealer.holdsStart) throw badExport(name, say.newerExport());
    const file = ok || (!older && stateOf(name) === examined) ? name : `${beside}.damaged`;
    if (file !== name) await rename(temporary, file);
    else if (!takeName(temporary, name, examined)) throw badExport(name, say.changedMeanwhile());
    await durably(dirname(file), 'r', () => Promise.resolve());
    const { discrepancies, notes } = findings;
    return { ok, file, events: sealer.events, seal: sealer.seal(), discrepancies, ...worded({ notes }) };
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw error instanceof Error && 'syscall' in error
      ? badExport(name, say.cannotWrite({ cause: error.message }))
      : error;
  }
}

/** The seal of what has the name now, unless that is empty. A mistyped name must not cost `events.db`. */
async function olderExport(name: string): Promise<Seal | undefined> {
  const existing = await stat(name).catch(() => undefined);
  if (!existing || (existing.isFile() && existing.size === 0)) return undefined;
  const seal = existing.isFile() && (await withExportFile(name, sealOfFile).catch(() => undefined));
  if (seal) return seal;
  throw badExport(name, say.notOurs());
}

/** Nothing if part of it cannot be read, since that part may hold what the log lacks. */
async function sealOfFile(file: ExportFile): Promise<Seal | undefined> {
  const [findings, sealer] = [new Findings(), new Sealer()];
  const events = exportedEvents(file, findings, sealer);
  while (!(await events.next()).done);
  return findings.count === 0 ? sealer.seal() : undefined;
}

function checkFitsALine(event: StoredEvent): void {
  const line = lineOf(event);
  if (line.includes('\n') || !eventIn(line, 0))
    throw unreadable(event.stream, event.revision, flaw.noEnvelope());
}
