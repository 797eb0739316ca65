import { constants, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { LedgerError } from '../../domain/errors.js';
import type { Logger } from '../../process/logger.js';
import { stopSignal } from '../../process/worker.js';
import { DamageList } from '../../stores/log/damage.js';
import { openLog } from '../../stores/open-log.js';
import { createTables } from '../../stores/tables/tables.js';
import { unavailable } from '../errors.js';
import type { Job, OnStageProgress } from './job.js';
import type { Assignment, JobReport } from './thread.js';

const PROGRESS_EVERY_MS = 100;

const { module, settings, input, givesWay } = workerData as Assignment;
const tell = (report: JobReport): void => parentPort?.postMessage(report);

const stopping = stopSignal();
// The thread ends with its job, whether or not it is ever asked to stop.
parentPort?.unref();

const logging =
  (level: keyof Logger) =>
  (fields: object, message: string): void =>
    tell({ logged: [level, fields, message] });

let toldAt = -Infinity;

const onProgress: OnStageProgress = (done, total, stage) => {
  stopping.throwIfAborted();
  if (done < total && performance.now() < toldAt + PROGRESS_EVERY_MS) return;
  toldAt = performance.now();
  tell({ progress: [done, total, stage] });
};

/** Only on Linux has a thread a priority of its own. Elsewhere this would slow the whole process. */
function giveWay(): void {
  try {
    if (process.platform === 'linux') setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  } catch {
    // The process runs at a lower priority already.
  }
}

async function run(): Promise<unknown> {
  const exported = Object.values((await import(module)) as Record<string, Partial<Job<unknown, unknown>>>);
  const job = exported.find((each) => each.module === module) as Job<unknown, unknown>;
  const log = Object.assign(await openLog(settings), { damage: new DamageList() });
  const logger = { info: logging('info'), warn: logging('warn'), error: logging('error') };
  const tables = createTables({ settings, log, logger });
  try {
    return await job.run({ settings, log, tables, logger }, input, { onProgress, signal: stopping });
  } finally {
    tell({ damage: [...log.damage.values()] });
    await tables.close();
    await log.close();
  }
}

if (givesWay) giveWay();
try {
  tell({ output: await run() });
} catch (cause) {
  const error = unavailable(cause);
  if (!(error instanceof LedgerError)) throw error;
  tell({ refusal: [error.code, error.reason, error.details] });
}
