import { ApiError } from './api.js';

/** The `error_code` with which the ledger refused, if this is a refusal. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof ApiError ? error.body.error_code : undefined;
}

/** One of the figures that come with a refusal. */
export function detailOf(error: unknown, name: string): string | undefined {
  const detail: unknown = error instanceof ApiError ? Reflect.get(error.body, name) : undefined;
  return typeof detail === 'string' ? detail : undefined;
}

/** The request itself is at fault, so the same one would be refused again. */
export function isRefusedForGood(error: unknown): boolean {
  return error instanceof ApiError && [400, 403, 404, 422].includes(error.status);
}
