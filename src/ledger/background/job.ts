import type { Abortable } from '../../process/abortable.js';
import type { Logger } from '../../process/logger.js';
import type { Settings } from '../../process/settings.js';
import type { EventLog } from '../../stores/log/event-log.js';
import type { Tables } from '../../stores/tables/tables.js';
import type { Snapshots } from '../snapshots/snapshots.js';

/** `done` and `total` are in the stage's own unit: log positions, bytes or events. */
export type OnStageProgress = (done: number, total: number, stage: string) => void;

export interface Progress {
  readonly onProgress?: OnStageProgress | undefined;
}

export type Control = Progress & Abortable;

/** All that a job may use. Another thread opens its own from the settings. */
export interface Stores {
  readonly settings: Settings;
  readonly log: EventLog;
  readonly tables: Pick<Tables, 'catchUpOn'>;
  readonly logger: Logger;
  /** Only on the ledger's own thread. */
  readonly snapshots?: Snapshots | undefined;
}

/** Long work that any thread can do. Its input and its output are plain data. */
export interface Job<Input, Output> {
  /** The `import.meta.url` of the module that exports it, and no other job. */
  readonly module: string;
  readonly run: (stores: Stores, input: Input, control: Control) => Promise<Output>;
}

export function defineJob<Input, Output>(module: string, run: Job<Input, Output>['run']): Job<Input, Output> {
  return { module, run };
}

/** The same progress, which ends the work at its next report once the signal is aborted. */
export function abortably({ onProgress, signal }: Control): Progress {
  return {
    onProgress(done, total, stage) {
      signal?.throwIfAborted();
      onProgress?.(done, total, stage);
    },
  };
}
