/** Long work that stores nothing stops once `signal` is aborted, and rejects with its reason. A write ignores it. */
export interface Abortable {
  readonly signal?: AbortSignal | undefined;
}
