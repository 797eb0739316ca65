import { status, type ServiceError } from '@grpc/grpc-js';
import { LogStoppedError, StreamDeletedError, type Append, type AppendOutcome } from '../event-log.js';
import { numberOf, type AppendReply } from './protocol.js';
import { say } from './wording.js';

/** The server gives these answers before it writes. After any other error the events may yet commit. */
const BAD_REQUESTS = new Set(['MaximumAppendSizeExceeded', 'BadRequest']);

/** Each thing that the ledger does, and the entry in a stream's `$acl` that allows it. */
const GRANTS = {
  read: '$r',
  readMetadata: '$mr',
  write: '$w',
} as const;

type Action = keyof typeof GRANTS;

export function outcomeOf({ success, error }: AppendReply, request: Append, prefix: string): AppendOutcome {
  const { stream, expectedRevision, events } = request;
  if (success) {
    if (numberOf(success.revision) === expectedRevision + events.length) {
      return { status: 'stored', position: success.position ? numberOf(success.position.commit) : undefined };
    }
    // The stream was written and deleted since it was found to be new, and these events now follow the deleted ones.
    return { status: 'unknown', cause: new StreamDeletedError(stream) };
  }
  const name = error?.details?.typeUrl.split('.').at(-1) ?? 'Unknown';
  if (name === 'WrongExpectedVersion') return { status: 'conflict' };
  if (name === 'StreamDeleted') return { status: 'refused', cause: new StreamDeletedError(stream) };
  if (name === 'AccessDenied') return { status: 'refused', cause: denied('write', prefix + stream) };
  const cause = new Error(`EventStoreDB answered ${name}: ${error?.message}`);
  return { status: BAD_REQUESTS.has(name) ? 'refused' : 'unknown', cause };
}

/** Says what to correct if a call failed for its user. Any other error is passed on as it is. */
export function explained(error: unknown, action: Action, name: string): Error {
  const { code } = error as ServiceError;
  if (code === status.PERMISSION_DENIED) return denied(action, name);
  if (code !== status.UNAUTHENTICATED) return error as Error;
  return new LogStoppedError(say.badCredentials());
}

export function isTombstoned(error: unknown): boolean {
  return (error as Partial<ServiceError>).metadata?.get('exception')[0] === 'stream-deleted';
}

function denied(action: Action, name: string): LogStoppedError {
  const acl = JSON.stringify({ $acl: { [GRANTS[action]]: ['$admins', 'USER'] } });
  const place = name === '$all' ? say.inAll() : say.inStream();
  return new LogStoppedError(say.denied({ action: say[action](), stream: name, acl, place }));
}
