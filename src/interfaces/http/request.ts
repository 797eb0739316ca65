import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import getRawBody, { type RawBodyError } from 'raw-body';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { keyField } from '../../domain/fields.js';
import { newTraceId } from '../../ledger/caller.js';
import { reasonOf } from '../../messages/failure.js';
import { say } from './wording.js';

export const MAX_BODY_BYTES = 64 * 1024;

const JSON_TYPE = /^application\/json\s*(;|$)/i;
/** The values of such a parameter become the lines of one. */
const REPEATABLE = ['column'];
const NOTHING = Object.freeze({});

/** A host's own body parser may have read the request already. */
type Request = IncomingMessage & { body?: unknown };

export function traceIdOf({ headers }: Request): string {
  const given = headers['x-trace-id'];
  return (given && keyField.safeParse(given).data) || newTraceId();
}

/** Parsed here, because a host's `query parser` setting could turn a value into an array or an object. */
export function queryOf({ url = '' }: Request): Readonly<Record<string, string>> {
  const start = url.indexOf('?');
  if (start < 0) return NOTHING;
  const query = new Map<string, string>();
  for (const [name, value] of new URLSearchParams(url.slice(start))) {
    const earlier = query.get(name);
    if (earlier !== undefined && !REPEATABLE.includes(name))
      throw validationFailed({ field: name.slice(0, 100), message: say.repeated() });
    query.set(name, earlier === undefined ? value : `${earlier}\n${value}`);
  }
  return Object.fromEntries(query);
}

export function isJson({ headers }: Request): boolean {
  return JSON_TYPE.test(headers['content-type'] ?? '');
}

/** The body, which must be a JSON object. No body counts as an empty one. */
export async function readObject(request: Request, maxBytes: number): Promise<object> {
  const body = await readBody(request, maxBytes);
  if (body === undefined || (Buffer.isBuffer(body) && body.length === 0)) return NOTHING;
  if (!isJson(request)) throw validationFailed({ field: 'Content-Type', message: say.notJsonType() });
  const value = Buffer.isBuffer(body) ? parseJson(body) : body;
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw validationFailed({ field: 'body', message: say.notObject() });
}

function parseJson(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) throw validationFailed({ field: 'body', message: say.notUtf8() });
  try {
    return JSON.parse(bytes.toString());
  } catch (error) {
    throw validationFailed({ field: 'body', message: say.notJson({ cause: reasonOf(error) }) });
  }
}

/** The bytes, or else what a host's parser made of them. */
export async function readBody(request: Request, maxBytes: number): Promise<unknown> {
  const { headers, body } = request;
  if (Number(headers['content-length']) > maxBytes) throw tooLarge(maxBytes);
  if (request.readableEnded) return typeof body === 'string' ? Buffer.from(body) : body;
  if ((headers['content-encoding'] ?? 'identity') !== 'identity')
    throw validationFailed({ field: 'Content-Encoding', message: say.unsupported() });
  try {
    return await getRawBody(request, { limit: maxBytes });
  } catch (error) {
    // The rest is read and dropped: a client that is cut off while sending never sees the answer.
    request.resume();
    if ((error as RawBodyError).type === 'entity.too.large') throw tooLarge(maxBytes);
    throw validationFailed({ field: 'body', message: say.cutShort() });
  }
}

function tooLarge(maxBytes: number): LedgerError {
  return new LedgerError('TOO_LARGE', say.bodyTooLarge({ limit: maxBytes }), { max_bytes: maxBytes });
}
