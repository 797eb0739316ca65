import { LedgerError, type ErrorCode } from '../../domain/errors.js';
import type { Message } from '../../messages/message.js';
import type { Logger } from '../../process/logger.js';
import type { Settings } from '../../process/settings.js';
import { askToStop, startWorker } from '../../process/worker.js';
import type { Damage } from '../../stores/log/damage.js';
import type { Control, Job, OnStageProgress, Stores } from './job.js';

/** A job's objects live for a page of events. With room for many pages, they die without being copied. */
const LIMITS = { maxYoungGenerationSizeMb: 64 };

export interface Assignment {
  readonly module: string;
  readonly settings: Settings;
  readonly input: unknown;
  readonly givesWay: boolean;
}

export type JobReport =
  | { readonly progress: Parameters<OnStageProgress> }
  | { readonly logged: [level: keyof Logger, fields: object, message: string] }
  | { readonly damage: Damage[] }
  | { readonly refusal: [code: ErrorCode, reason: Message, details: LedgerError['details']] }
  | { readonly output: unknown };

/** Settles once the thread has ended. With `givesWay`, the system prefers every other thread to it. */
export function runInThread<Input, Output>(
  { module }: Job<Input, Output>,
  { settings, log, logger }: Stores,
  input: Input,
  { onProgress, signal, givesWay = false }: Control & { readonly givesWay?: boolean },
): Promise<Output> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const workerData: Assignment = { module, settings, input, givesWay };
    const worker = startWorker('worker', import.meta.url, { workerData, resourceLimits: LIMITS });
    let settle: (() => void) | undefined;
    const fail = (error: unknown): void => {
      // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- A signal's reason is passed on as it is.
      settle ??= () => reject(error);
      askToStop(worker);
    };
    const abort = (): void => fail(signal?.reason);

    function receive(report: JobReport): void {
      if ('progress' in report) onProgress?.(...report.progress);
      else if ('logged' in report) logger[report.logged[0]](report.logged[1], report.logged[2]);
      else if ('damage' in report) for (const damage of report.damage) log.damage?.note(damage);
      else if ('refusal' in report) fail(new LedgerError(...report.refusal));
      else settle ??= () => resolve(report.output as Output);
    }

    signal?.addEventListener('abort', abort);
    worker.on('error', fail);
    worker.on('message', (report: JobReport) => {
      try {
        receive(report);
      } catch (error) {
        fail(error);
      }
    });
    worker.on('exit', () => {
      signal?.removeEventListener('abort', abort);
      if (settle) settle();
      else reject(new Error(`The thread of ${module} ended without an answer.`));
    });
  });
}
