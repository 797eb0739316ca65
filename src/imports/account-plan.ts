import type { Command } from '../domain/account/decide.js';
import { LedgerError, type ErrorCode, type FieldProblem } from '../domain/errors.js';
import { inChunks } from '../ledger/in-chunks.js';
import type { TryCommand } from '../ledger/rehearsal.js';
import { compareText } from '../domain/sorted.js';
import type { Checking, Numbered, Plan, Some } from './kind.js';

interface AccountRow extends Numbered {
  readonly customer_id: string;
}

export interface Step {
  readonly rows: Some<Numbered & { readonly lot_id?: string }>;
  readonly command: Command;
}

interface Rehearsed {
  readonly changed: number;
  readonly refusal?: { readonly step: Step; readonly error: LedgerError };
}

const COLUMN_AT_FAULT: Partial<Record<ErrorCode, string>> = {
  CUSTOMER_NOT_FOUND: 'customer_id',
  PRODUCT_NOT_FOUND: 'product_id',
  INSUFFICIENT_SHARES: 'qty',
};

/**
 * Tries each account's commands without storing them. Commands are made again when they are stored,
 * so that a million rows are held only once.
 */
export async function accountPlan<Row extends AccountRow>(
  rows: readonly Row[],
  stepsOf: (own: Some<Row>) => Step[],
  { parts: { core }, caller, problems, onProgress }: Checking,
): Promise<Plan> {
  const toStore: Row[] = [];
  let changed = 0;
  let checked = 0;
  const sorted = rows.toSorted((a, b) => compareText(a.customer_id, b.customer_id));
  const rehearsals = inChunks(byAccount(sorted), async (own) => {
    const steps = stepsOf(own);
    return { own, ...(await core.rehearse(own[0].customer_id, (attempt) => rehearseSteps(steps, attempt))) };
  });
  for await (const accounts of rehearsals) {
    for (const { own, changed: changedRows, refusal } of accounts) {
      if (refusal) problems.add(...placeOf(refusal));
      if (changedRows > 0) for (const row of own) toStore.push(row);
      changed += changedRows;
      checked += own.length;
    }
    onProgress(checked, rows.length, 'checking');
  }

  function* steps(): Generator<[customerId: string, Step]> {
    for (const own of byAccount(toStore)) for (const step of stepsOf(own)) yield [own[0].customer_id, step];
  }

  return {
    changed,
    async store() {
      let stored = 0;
      const stores = inChunks(steps(), async ([customerId, step]) => {
        await core.execute(customerId, step.command, caller);
        return step.rows.length;
      });
      for await (const counts of stores) {
        for (const count of counts) stored += count;
        onProgress(stored, toStore.length, 'storing');
      }
    },
  };
}

function* byAccount<Row extends AccountRow>(sorted: readonly Row[]): Generator<Some<Row>> {
  for (let start = 0, end = 1; start < sorted.length; end++) {
    if (sorted[end]?.customer_id === sorted[start]?.customer_id) continue;
    yield sorted.slice(start, end) as Some<Row>;
    start = end;
  }
}

function rehearseSteps(steps: readonly Step[], attempt: TryCommand): Rehearsed {
  let changed = 0;
  for (const step of steps) {
    try {
      const [event] = attempt(step.command);
      if (event) changed += event.type === 'OpeningLotsLoaded' ? event.data.lots.length : step.rows.length;
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      return { changed, refusal: { step, error } };
    }
  }
  return { changed };
}

function placeOf({
  step,
  error,
}: NonNullable<Rehearsed['refusal']>): [row: number, column: string | null, message: string] {
  const named = step.rows.find(({ lot_id }) => lot_id !== undefined && lot_id === error.details.lot_id);
  const [field] = (error.details.fields ?? []) as FieldProblem[];
  const column = field?.field ?? COLUMN_AT_FAULT[error.code] ?? (named ? 'lot_id' : null);
  return [(named ?? step.rows[0]).row, column, field?.message ?? error.message];
}
