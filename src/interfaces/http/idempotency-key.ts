import { z } from 'zod';
import { validationFailed } from '../../domain/errors.js';
import type { Call } from './endpoint.js';
import { say } from './wording.js';

export const REPLAYED = { 'Idempotent-Replayed': 'true' };

export const keyHeader = z.object({
  'Idempotency-Key': z
    .string()
    .optional()
    .describe('In place of `client_request_id`, with or without double quotes.'),
});

/** The body, with the header's key if it has none of its own. */
export function keyed<Body extends { client_request_id?: string | undefined }>({
  request,
  body,
}: Pick<Call<never, unknown, Body>, 'request' | 'body'>): Body {
  // The header's specification puts the key in quotes, and many clients leave them out.
  const header = request.headers['idempotency-key']?.toString().replace(/^"(.*)"$/, '$1');
  if (header === undefined || header === body.client_request_id) return body;
  if (body.client_request_id !== undefined) {
    throw validationFailed({ field: 'client_request_id', message: say.keysDiffer() });
  }
  return { ...body, client_request_id: header };
}
