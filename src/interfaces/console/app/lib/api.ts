import { mayBeWorded, reword } from '../../../../messages/worded.js';
import type { ErrorBody } from '../../../responses/failures.js';
import { storedToken } from './token.js';
import { VOICE } from './voice.js';

/** Fired on `window` when the ledger no longer accepts the token. */
export const SIGNED_OUT = 'fund-ledger:signed-out';

const ANSWER_WAIT_MS = 30_000;
const LONG_WORK_WAIT_MS = 3_600_000;

/** `status` is 0 when no answer came. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly body: Pick<ErrorBody, 'error_code' | 'message'> & Partial<ErrorBody>,
  ) {
    super();
  }

  /** In the language of the moment. */
  override get message(): string {
    return this.body.message;
  }
}

export interface Call {
  readonly method?: 'GET' | 'POST' | 'PUT';
  /** A file goes as it is, and anything else as JSON. */
  readonly body?: object;
  readonly headers?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
  /** Work whose time grows with the ledger. */
  readonly long?: boolean;
}

/** `path` follows `/api/`. */
export async function api<Answer>(path: string, call: Call = {}): Promise<Answer> {
  return bodyOf(await send(path, call)).catch(noAnswer) as Promise<Answer>;
}

export type Tagged<Answer> = Answer & { readonly etag: string };

export async function getTagged<Answer>(path: string, signal: AbortSignal): Promise<Tagged<Answer>> {
  const response = await send(path, { signal });
  // A proxy that compresses an answer marks its tag as weak, and a weak tag matches nothing.
  const etag = response.headers.get('ETag')?.replace('W/', '') ?? '*';
  return { ...((await bodyOf(response).catch(noAnswer)) as Answer), etag };
}

export function post<Answer>(path: string, body: object = {}, call?: Call): Promise<Answer> {
  return api(path, { method: 'POST', body, ...call });
}

export function put<Answer>(path: string, body: object): Promise<Answer> {
  return api(path, { method: 'PUT', body });
}

/** An idempotency key. `crypto.randomUUID` is missing on plain HTTP. */
export function newKey(): string {
  return `web-${[...crypto.getRandomValues(new BigUint64Array(2))].map((part) => part.toString(36)).join('-')}`;
}

export async function download(path: string, fileName: string): Promise<void> {
  save(await (await send(path, { long: true })).blob().catch(noAnswer), fileName);
}

export function save(content: Blob, fileName: string): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(content),
    download: fileName,
  });
  link.click();
  URL.revokeObjectURL(link.href);
}

async function send(path: string, { method, body, headers, signal, long }: Call): Promise<Response> {
  const token = storedToken();
  const isFile = body instanceof Blob;
  const deadline = AbortSignal.timeout(long ? LONG_WORK_WAIT_MS : ANSWER_WAIT_MS);
  const response = await fetch(`api/${path}`, {
    method,
    headers: {
      ...headers,
      'Accept-Language': VOICE.language,
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { 'Content-Type': isFile ? 'application/octet-stream' : 'application/json' }),
    },
    body: isFile ? body : JSON.stringify(body),
    signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
  }).catch(isFile ? () => blameFile(body) : noAnswer);
  // A 202 is no success: the write may or may not be stored.
  const isUnknown = response.status === 202;
  if (response.ok && !isUnknown) return response;
  const fallback = isUnknown
    ? { error_code: 'OUTCOME_UNKNOWN', message: '' }
    : { error_code: 'INTERNAL_ERROR', message: `HTTP ${response.status}` };
  const refusal = (await response.json().catch(() => ({}))) as object;
  const error = new ApiError(response.status, reword({ ...fallback, ...refusal }, VOICE));
  if (response.status === 401) dispatchEvent(new CustomEvent(SIGNED_OUT, { detail: error }));
  throw error;
}

async function bodyOf(response: Response): Promise<unknown> {
  const json = await response.text();
  const body: unknown = JSON.parse(json);
  return mayBeWorded(json) ? reword(body, VOICE) : body;
}

/** A browser will not read a file that has changed since it was chosen, and `fetch` reports that as a network failure. */
async function blameFile(file: Blob): Promise<never> {
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new ApiError(0, { error_code: 'FILE_CHANGED', message: '' });
    });
  return noAnswer();
}

function noAnswer(): never {
  throw new ApiError(0, { error_code: 'NO_ANSWER', message: '' });
}
