import { Metadata, status } from '@grpc/grpc-js';
import { Store, type Write, type WriteResult } from './store.js';

export type AppendFault =
  /** Commits, then breaks the call. */
  | 'lost-reply'
  /** Commits, and never answers. */
  | 'silent-commit'
  /** Answers with a timeout and commits 50 ms later. Until then a resend times out too. */
  | 'late-commit'
  /** The same, but commits only on `releaseHeld()`. */
  | 'held'
  /** Commits all but the last event, then breaks the call. */
  | 'torn'
  /** Commits, then loses the leadership and says so instead of answering. */
  | 'deposed'
  /** The rest store nothing. */
  | 'no-reply'
  | 'dropped'
  | 'ends-ok'
  | 'busy'
  | 'access-denied'
  | 'unauthenticated';

/** `dropped` and `stalled` strike after the first event. `slow` takes 100 ms an event. */
export type ReadFault = 'slow' | 'silent' | 'stalled' | 'dropped' | 'access-denied';

export interface FaultScope {
  /** Default: 1. */
  readonly times?: number;
  /** Default: any stream. */
  readonly stream?: string;
}

interface CallFailure {
  readonly code: status;
  readonly details: string;
  readonly metadata: Metadata;
}

export type AppendAnswer =
  | WriteResult
  | { readonly kind: 'timeout' | 'busy' | 'access-denied' | 'silence' | 'ends-ok' }
  | { readonly kind: 'failure'; readonly failure: CallFailure };

export function failure(code: status, details: string, trailers: Record<string, string> = {}): CallFailure {
  const metadata = new Metadata();
  for (const [name, value] of Object.entries(trailers)) metadata.set(name, value);
  return { code, details, metadata };
}

export const DROPPED = failure(status.UNAVAILABLE, 'Connection dropped');
const UNAUTHENTICATED = failure(status.UNAUTHENTICATED, 'Bad credentials');
export const ACCESS_DENIED = failure(status.PERMISSION_DENIED, 'Access denied', {
  exception: 'access-denied',
});

export function streamDeleted(stream: string) {
  const trailers = { exception: 'stream-deleted', 'stream-name': stream };
  return failure(status.FAILED_PRECONDITION, `Event stream '${stream}' is deleted.`, trailers);
}

function credentialsIn(headers: Metadata) {
  const [name = '', password] = atob(
    String(headers.get('authorization')[0] ?? '').slice('Basic '.length),
  ).split(':');
  return { name, password };
}

class FaultPlan<Fault> {
  #planned: { fault: Fault; times: number; stream?: string }[] = [];

  add(fault: Fault, { times = 1, stream }: FaultScope = {}) {
    this.#planned.push({ fault, times, stream });
  }

  take(stream: string) {
    const next = this.#planned.find((plan) => plan.times > 0 && (plan.stream ?? stream) === stream);
    if (next) next.times--;
    return next?.fault;
  }

  clear() {
    this.#planned = [];
  }
}

/** What the double's nodes share: one log, one leader, and the faults to come. */
export class Cluster {
  readonly store = new Store();
  readonly nodes: { port: number; alive: boolean }[] = [];
  readonly appendFaults = new FaultPlan<AppendFault>();
  readonly readFaults = new FaultPlan<ReadFault>();
  readonly counts = { appends: 0, reads: 0, eventsRead: 0, openReads: 0, servedByFollower: 0, faults: 0 };
  /** Passwords by user name. Only a server with TLS looks at them. */
  readonly users = new Map([['admin', 'changeit']]);
  secure = false;
  leader = 0;
  #held: Write[] = [];
  /** The calls that wait for each frozen node. */
  readonly #frozen = new Map<number, (() => void)[]>();

  freeze(node: number) {
    if (!this.#frozen.has(node)) this.#frozen.set(node, []);
  }

  thaw() {
    for (const wake of [...this.#frozen.values()].flat()) wake();
    this.#frozen.clear();
  }

  async whenAwake(node: number) {
    const waiting = this.#frozen.get(node);
    if (waiting) await new Promise<void>((wake) => waiting.push(wake));
  }

  elect() {
    this.leader = (this.leader + 1) % this.nodes.length;
    this.store.recentIds.clear();
  }

  releaseHeld() {
    for (const write of this.#held.splice(0)) this.store.write(write);
  }

  /** Bad credentials fail the whole call. A call without any is let in, and may then do nothing. */
  authenticate(headers: Metadata) {
    const { name, password } = credentialsIn(headers);
    return this.secure && name && this.users.get(name) !== password ? UNAUTHENTICATED : undefined;
  }

  /** By default the administrator may do anything, and other users anything but touch a system stream. */
  allows(headers: Metadata, access: '$r' | '$w', stream: string) {
    const { name } = credentialsIn(headers);
    if (!this.secure || name === 'admin') return true;
    const subject = stream.replace(/^\$\$/, '');
    const granted =
      this.store.metadataOf(subject).$acl?.[subject === stream ? access : access.replace('$', '$m')];
    return name !== '' && (granted ? granted.includes(name) : !subject.startsWith('$'));
  }

  /** A follower serves a call unless the call asks for the leader. */
  redirect(node: number, headers: Metadata) {
    if (node === this.leader) return undefined;
    if (headers.get('requires-leader')[0] === 'true') return this.#notLeader();
    this.counts.servedByFollower++;
    return undefined;
  }

  append(write: Write): AppendAnswer {
    this.counts.appends++;
    if (this.#held.some(({ events }) => events[0]?.id === write.events[0]?.id)) return { kind: 'timeout' };
    const fault = this.appendFaults.take(write.stream);
    if (!fault) return this.store.write(write);
    this.counts.faults++;
    return this.#fail(write, fault);
  }

  #fail(write: Write, fault: AppendFault): AppendAnswer {
    switch (fault) {
      case 'lost-reply':
      case 'torn':
        this.store.write(fault === 'torn' ? { ...write, events: write.events.slice(0, -1) } : write);
        return { kind: 'failure', failure: DROPPED };
      case 'silent-commit':
        this.store.write(write);
        return { kind: 'silence' };
      case 'late-commit':
      case 'held':
        this.#held.push(write);
        if (fault === 'late-commit') setTimeout(() => this.releaseHeld(), 50);
        return { kind: 'timeout' };
      case 'deposed':
        this.store.write(write);
        this.elect();
        return { kind: 'failure', failure: this.#notLeader() };
      case 'no-reply':
        return { kind: 'silence' };
      case 'dropped':
        return { kind: 'failure', failure: DROPPED };
      case 'unauthenticated':
        return { kind: 'failure', failure: UNAUTHENTICATED };
      default:
        return { kind: fault };
    }
  }

  #notLeader() {
    return failure(status.NOT_FOUND, 'Leader info available', {
      exception: 'not-leader',
      'leader-endpoint-host': '127.0.0.1',
      'leader-endpoint-port': String(this.nodes[this.leader]!.port),
    });
  }
}
