import type { Account } from '../../domain/account/account.js';
import { LedgerError } from '../../domain/errors.js';
import type { Command } from '../../domain/kinds/registry.js';
import type { Some } from '../../domain/slices.js';
import type { TryCommand } from '../../ledger/dry-run.js';
import type { Checking, Plan } from './kind.js';
import { overwritesIn, type Subject } from './overwrites.js';
import { noteRefusal, type RefusableRow } from './refusals.js';
import { groupFile, ROWS_PER_COMMAND, type Numbered } from './rows.js';
import type { Overwrite } from './schemas.js';

interface AccountRow extends Numbered {
  readonly customer_id: string;
}

export interface Step {
  readonly rows: Some<RefusableRow>;
  readonly command: Command;
  /** For a command that changes what is stored: whose values those are, and how to read them. */
  readonly replaces?: {
    readonly subject?: Subject;
    readonly valuesIn: (account: Account) => Readonly<Record<string, string | null>> | undefined;
  };
}

/** Checks a row against its account, and may complete it. It throws a `LedgerError` to refuse it. */
type Review<Row> = (row: Row, account: Account, now: number) => Row;

interface Refusal {
  readonly rows: Step['rows'];
  readonly error: LedgerError;
}

interface TriedSteps {
  readonly changed: number;
  readonly refusals: readonly Refusal[];
  readonly replaced: readonly Overwrite[];
}

/** Opening an account, or storing a decision, costs about as much as this many rows. */
const OVERHEAD_ROWS = 4;
const weightOf = (rows: readonly Numbered[]): number => (rows.length + OVERHEAD_ROWS) / ROWS_PER_COMMAND;

/**
 * Tries each account's commands without storing them. Commands are made again when they are stored,
 * so that a million rows are held only once.
 */
export async function accountPlan<Row extends AccountRow>(
  rows: readonly Row[],
  stepsOf: (own: Some<Row>) => Step[],
  { services: { core }, caller, problems, overwrites, onProgress }: Checking,
  review: Review<Row> = (row) => row,
): Promise<Plan> {
  const accounts = await groupFile(core.pace, rows, (row) => row.customer_id);
  let [changed, checked, stored, toStore] = [0, 0, 0, 0];
  await core.pace(
    accounts,
    async ([customerId, read]) => {
      const { own, stepCount, ...tried } = await core.dryRun(
        customerId,
        caller,
        (attempt, account, { now }) => {
          const { own, refusals } = reviewed(read, (row) => review(row, account, now));
          const steps = stepsOf(own);
          const tried =
            refusals.length > 0 ? { changed: 0, refusals, replaced: [] } : trySteps(steps, account, attempt);
          return { own, stepCount: steps.length, ...tried };
        },
      );
      for (const { rows: refused, error } of tried.refusals) noteRefusal(problems, refused, error);
      if (tried.changed === 0) accounts.delete(customerId);
      else {
        accounts.set(customerId, own);
        toStore += stepCount;
      }
      changed += tried.changed;
      onProgress((checked += own.length), rows.length, 'checking');
      return tried.replaced;
    },
    { weightOf: ([, own]) => weightOf(own), onResult: (replaced) => overwrites.add(replaced) },
  );

  function* steps(): Generator<[customerId: string, Step]> {
    for (const [customerId, own] of accounts) for (const step of stepsOf(own)) yield [customerId, step];
  }

  return {
    changed,
    store: () =>
      core.pace(
        steps(),
        async ([customerId, step]) => {
          await core.execute(customerId, step.command, caller);
          onProgress(++stored, toStore, 'storing');
        },
        { weightOf: ([, step]) => weightOf(step.rows) },
      ),
  };
}

function reviewed<Row extends Numbered>(
  rows: Some<Row>,
  review: (row: Row) => Row,
): { own: Some<Row>; refusals: Refusal[] } {
  const refusals: Refusal[] = [];
  const own = rows.map((row) => {
    try {
      return review(row);
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      refusals.push({ rows: [row], error });
      return row;
    }
  });
  return { own: own as Some<Row>, refusals };
}

function trySteps(steps: readonly Step[], account: Account, attempt: TryCommand): TriedSteps {
  let changed = 0;
  const replaced: Overwrite[] = [];
  const holder = { subject_id: account.customerId, name: account.customer?.name };
  for (const { rows, command, replaces } of steps) {
    try {
      const before = replaces?.valuesIn(account);
      const [event] = attempt(command);
      if (!event) continue;
      changed += event.type === 'OpeningLotsLoaded' ? event.data.lots.length : rows.length;
      const after = before && replaces?.valuesIn(account);
      if (after) replaced.push(...overwritesIn({ ...holder, ...replaces?.subject }, before, after));
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      return { changed, refusals: [{ rows, error }], replaced };
    }
  }
  return { changed, refusals: [], replaced };
}
