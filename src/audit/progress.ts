/** `done` and `total` are in the stage's own unit: log positions, bytes or events. */
export type OnStageProgress = (done: number, total: number, stage: string) => void;

export interface Progress {
  readonly onProgress?: OnStageProgress;
}
