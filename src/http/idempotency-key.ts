import { z } from 'zod';
import { validationFailed } from '../domain/errors.js';
import { keyField } from '../domain/fields.js';
import type { Call } from './endpoint.js';

export const keyHeader = z.object({
  'Idempotency-Key': keyField.optional().describe('In place of `client_request_id`.'),
});

/** The body, with the header's key if it has none of its own. */
export function keyed<Body extends { client_request_id?: string | undefined }>({
  request,
  body,
}: Pick<Call<never, unknown, Body>, 'request' | 'body'>): Body {
  const header = request.headers['idempotency-key'];
  if (header === undefined || header === body.client_request_id) return body;
  if (body.client_request_id !== undefined) {
    throw validationFailed({
      field: 'client_request_id',
      message: 'differs from the Idempotency-Key header',
    });
  }
  return { ...body, client_request_id: header as string };
}
