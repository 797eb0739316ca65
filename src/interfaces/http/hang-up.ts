import type { Request } from 'express';
import type { Abortable } from '../../process/abortable.js';

const HUNG_UP = new Error('The caller has gone.');

/** Each page of a CSV asks again. */
const watched = new WeakMap<Request, Abortable>();

/** Aborts when the caller goes without its answer. Only long reads ask, so a trade pays nothing for it. */
export function untilHangUp(request: Request): Abortable {
  const known = watched.get(request);
  if (known) return known;
  const controller = new AbortController();
  const abort = (): void => {
    if (!request.res?.writableFinished) controller.abort(HUNG_UP);
  };
  if (request.socket.destroyed) abort();
  else request.res?.once('close', abort);
  const abortable = { signal: controller.signal };
  watched.set(request, abortable);
  return abortable;
}

/** Such an error is no failure, and nobody is left to tell. */
export function isHangUp(error: unknown): boolean {
  return (
    error === HUNG_UP || (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_STREAM_PREMATURE_CLOSE'
  );
}
