import type { Response } from 'express';
import { pipeline, Readable } from 'node:stream';
import { mayBeWorded, reword } from '../../messages/worded.js';
import { negotiateVoice } from './language.js';

export const STALLED_READER_MS = 60_000;

/** An answer with a status or headers of its own. A body that is a string or a stream is sent as it is. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body: unknown,
    readonly headers?: Readonly<Record<string, string>>,
  ) {}
}

export function commonHeaders(traceId: string, contentType: string): Record<string, string | number> {
  return {
    'Content-Type': contentType,
    'Cache-Control': 'no-store',
    'X-Content-Type-Options': 'nosniff',
    'X-Trace-Id': traceId,
  };
}

/** Express's `json` would also hash the body for an ETag, and follow a host's own JSON settings. */
export function send(response: Response, { status, body, headers }: Reply, traceId: string): void {
  if (body instanceof Readable) {
    response.setTimeout(STALLED_READER_MS).writeHead(status, { ...commonHeaders(traceId, ''), ...headers });
    // A failure halfway breaks the connection, so that a part cannot pass for the whole.
    return void pipeline(body, response, () => undefined);
  }
  const text = typeof body === 'string' ? body : jsonOf(body, response);
  const all = commonHeaders(traceId, 'application/json; charset=utf-8');
  all['Content-Length'] = Buffer.byteLength(text);
  response.writeHead(status, Object.assign(all, headers)).end(text);
}

/** Only an answer that holds a message depends on the reader's language. */
function jsonOf(body: unknown, response: Response): string {
  const json = JSON.stringify(body);
  return mayBeWorded(json) ? JSON.stringify(reword(JSON.parse(json), negotiateVoice(response))) : json;
}
