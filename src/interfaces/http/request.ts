import { isUtf8 } from 'node:buffer';
import type { IncomingMessage } from 'node:http';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { keyField } from '../../domain/fields.js';
import { newTraceId } from '../../ledger/caller.js';

export const MAX_BODY_BYTES = 64 * 1024;

const JSON_TYPE = /^application\/json\s*(;|$)/i;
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
    if (query.has(name)) throw validationFailed({ field: name.slice(0, 100), message: 'must be given once' });
    query.set(name, value);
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
  if (!isJson(request))
    throw validationFailed({ field: 'Content-Type', message: 'must be application/json' });
  const value = Buffer.isBuffer(body) ? parseJson(body) : body;
  if (typeof value === 'object' && value !== null && !Array.isArray(value)) return value;
  throw validationFailed({ field: 'body', message: 'must be a JSON object' });
}

function parseJson(bytes: Buffer): unknown {
  if (!isUtf8(bytes)) throw validationFailed({ field: 'body', message: 'must be UTF-8' });
  try {
    return JSON.parse(bytes.toString());
  } catch (error) {
    throw validationFailed({ field: 'body', message: `is not valid JSON: ${(error as Error).message}` });
  }
}

/** The bytes, or else what a host's parser made of them. */
export function readBody(request: Request, maxBytes: number): Promise<unknown> {
  const { headers, body } = request;
  if (Number(headers['content-length']) > maxBytes) return Promise.reject(tooLarge(maxBytes));
  if (request.readableEnded) return Promise.resolve(typeof body === 'string' ? Buffer.from(body) : body);
  if (request.destroyed) return Promise.reject(cutShort());
  if ((headers['content-encoding'] ?? 'identity') !== 'identity') {
    return Promise.reject(validationFailed({ field: 'Content-Encoding', message: 'is not supported' }));
  }
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      // The rest is read and dropped: a client that is cut off while sending never sees the answer.
      if (size > maxBytes) return;
      size += chunk.length;
      if (size <= maxBytes) return void chunks.push(chunk);
      chunks.length = 0;
      reject(tooLarge(maxBytes));
    });
    request.on('end', () => resolve(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks.splice(0))));
    request.on('error', () => reject(cutShort()));
  });
}

function cutShort(): LedgerError {
  return validationFailed({ field: 'body', message: 'was cut short' });
}

function tooLarge(maxBytes: number): LedgerError {
  const message = `The body is larger than this route's ${maxBytes} bytes. Send it in smaller parts.`;
  return new LedgerError('TOO_LARGE', message, { max_bytes: maxBytes });
}
