import type { Abortable } from '../../process/abortable.js';

/** `done` and `total` are in the stage's own unit: log positions, bytes or events. */
export type OnStageProgress = (done: number, total: number, stage: string) => void;

export interface Progress {
  readonly onProgress?: OnStageProgress;
}

/** The same progress, which ends the work at its next report once the signal is aborted. */
export function abortably({ onProgress, signal }: Progress & Abortable): Progress {
  return {
    onProgress(done, total, stage) {
      signal?.throwIfAborted();
      onProgress?.(done, total, stage);
    },
  };
}
