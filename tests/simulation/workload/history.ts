import type { Ledger } from '../../../src/create-ledger.js';
import { LedgerError } from '../../../src/domain/errors.js';
import type { Caller } from '../../../src/ledger/caller.js';
import { Violation } from '../checks/violation.js';
import type { Run } from '../model/day-end.js';
import type { Declaration } from '../model/market.js';
import type { Command } from '../model/model.js';
import type { Distributor, Fund, Terms } from '../model/terms.js';
import type { Cluster, Node } from '../world/cluster.js';
import type { LogStore } from '../world/faulty-log.js';
import type { World } from '../world/world.js';

export type AccountJob = Command & { readonly customer: string };

export type Chore =
  /** `shown` is the dry run whose plan it is given. */
  | ({ readonly type: 'confirmation run' | 'dry run'; readonly shown?: Attempt } & Run)
  | { readonly type: 'distributor import'; readonly id: string; readonly distributor: Distributor }
  | { readonly type: 'calendar import'; readonly closures: readonly number[] }
  | { readonly type: 'NAV import'; readonly day: number; readonly navs: Partial<Record<Fund, string>> }
  | { readonly type: 'terms import'; readonly fund: Fund; readonly terms: Terms }
  | { readonly type: 'declaration'; readonly action: Declaration; readonly force: boolean }
  | { readonly type: 'withdrawal'; readonly fund: Fund; readonly day: number }
  /** By day, for 10,000 shares. */
  | { readonly type: 'income import'; readonly rates: Readonly<Record<number, string>> }
  | { readonly type: 'carry run' | 'dry carry'; readonly day: number }
  | { readonly type: 'dated view'; readonly owner: string; readonly day: number }
  | { readonly type: 'repair'; readonly groupId: string }
  | { readonly type: 'report' | 'totals' | 'status' }
  | { readonly type: 'expiry run' | 'repair failed' | 'rebuild' | 'catch up' | 'list groups' | 'verify' };

export type ChoreOf<Type> = Chore & { readonly type: Type };

/** One call to one node. */
export interface Attempt {
  /** Sent as the trace id, which ties every decision in the log to the call that made it. */
  readonly id: string;
  readonly job: AccountJob | Chore;
  readonly node: string;
  /** How many events the log held when the call started, and when it ended. */
  readonly from: number;
  readonly to: number;
  /** What the node's clock said meanwhile. */
  readonly times: readonly number[];
  /** What the node had learnt of the log's length from the tables, when the call started. */
  readonly checkpointLength: number;
  /** How many events the log had kept, or whose account was altered. */
  readonly damage?: { readonly kept?: number; readonly altered?: string };
  /** Whether the log failed any read or append meanwhile. */
  readonly metLogFailure: boolean;
  /** `ok`, `processing`, `crashed` or an error code. */
  readonly outcome: string;
  readonly answer?: any;
  /** Of an error, for the trace. */
  readonly message?: string;
}

/** After these, the caller cannot know whether the call was stored. */
export const IN_DOUBT = ['crashed', 'processing', 'OUTCOME_UNKNOWN'];

/** These say that nothing was stored, and nothing about the request. */
const UNAVAILABLE = ['LEDGER_UNAVAILABLE', 'IDEMPOTENCY_UNAVAILABLE', 'LOT_CONFLICT', 'STREAM_UNREADABLE'];

export const isDefinite = (outcome: string) => !IN_DOUBT.includes(outcome) && !UNAVAILABLE.includes(outcome);

export type Call = (ledger: Ledger, caller: Caller) => Promise<unknown>;
export type History = ReturnType<typeof createHistory>;

/** Makes the calls, and records each as its caller saw it. */
export function createHistory({ random, scheduler, note, count }: World, cluster: Cluster, store: LogStore) {
  const attempts = new Map<string, Attempt>();
  const unfinished: (() => Promise<unknown>)[] = [];
  let made = 0;

  async function attempt(job: Attempt['job'], call: Call, node: Node = random.pick(cluster.nodes)) {
    const id = `call-${++made}`;
    const { kept, forgery, failures } = store;
    const from = kept ?? store.events.length;
    const altered = forgery?.stream.replace('account-', '');
    const damage = kept !== undefined || altered ? { kept, altered } : undefined;
    const checkpointLength = node.checkpointLength();
    const firstReading = node.clockReadings.length;
    note(node.name, `${id} ${JSON.stringify(job, (name, value) => (name === 'shown' ? value?.id : value))}`);
    const ending = await new Promise<Pick<Attempt, 'outcome' | 'answer' | 'message'>>((resolve, reject) => {
      node.watchers.add(() => resolve({ outcome: 'crashed' }));
      node.ledger
        .then(async (ledger) => {
          // An import loads its code in real time, so two that start in one step could go on in either order.
          if (job.type.endsWith(' import') || job.type === 'declaration') await scheduler.sleep();
          return call(ledger, { actor: 'simulation', traceId: id });
        })
        .then(
          (answer: any) =>
            resolve({ outcome: answer?.status === 'processing' ? 'processing' : 'ok', answer }),
          (error) => {
            if (error instanceof LedgerError) resolve({ outcome: error.code, message: error.message });
            else
              reject(new Violation('no crash', `${id} (${job.type}) ended in an error with no code`, error));
          },
        );
    });
    const times = node.clockReadings.slice(firstReading);
    const ended: Attempt = {
      id,
      job,
      node: node.name,
      from,
      to: store.events.length,
      times,
      checkpointLength,
      damage,
      metLogFailure: store.failures > failures,
      ...ending,
    };
    attempts.set(id, ended);
    note(
      node.name,
      `${id} ${ended.outcome} ${ended.message ?? ('customer' in job ? JSON.stringify(ended.answer) : undefined) ?? ''}`,
    );
    count(`${job.type}: ${ended.outcome}`);
    return ended;
  }

  /** Tries a few times, on any nodes. What is not done by then is tried again by `finish`. */
  async function insist(tryOnce: () => Promise<boolean>) {
    for (let tries = random.between(1, 4); tries > 0; tries--) {
      if (await tryOnce()) return;
      await scheduler.sleep(random.between(0, random.pick([5, 100])));
    }
    unfinished.push(tryOnce);
  }

  return {
    attempts,
    attempt,
    insist,
    /** A chore is done only when it succeeds. */
    insistOn: (chore: Chore, call: Call) =>
      insist(async () => {
        const { outcome, answer } = await attempt(chore, call);
        return outcome === 'ok' && answer?.ok !== false;
      }),
    async finish() {
      // A NAV correction is refused while rows are lost, and their repair may be later in the queue.
      const refused = [];
      for (const retry of unfinished) if (!(await retry())) refused.push(retry);
      for (const retry of refused) {
        if (!(await retry())) throw new Violation('progress', `call-${made} fails though no fault is left`);
      }
    },
  };
}
