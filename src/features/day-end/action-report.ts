import { z } from 'zod';
import { actionOn } from '../../domain/catalog/actions.js';
import { productOf, type Catalog } from '../../domain/catalog/catalog.js';
import { moneyText, sharesText, sum, ZERO, type Decimal } from '../../domain/decimal.js';
import type { AccountEvent } from '../../domain/kinds/registry.js';
import { actionView, actionViewSchema } from '../../ledger/actions.js';
import type { PlannedAction } from './actions.js';
import { LeftOut, leftOutSchema, type HoldingAttempt } from './holdings-run.js';

const text = z.string();

/** What one run gave. One whose status is still `declared` waits for its NAV, or for an earlier action. */
export const actionReportSchema = actionViewSchema.extend({
  holdings: z.int(),
  entitled_qty: text,
  cash_paid: text,
  reinvested_amount: text,
  /** The shares that it added, by reinvesting or by splitting. Negative for a reverse split. */
  added_qty: text,
  waiting_count: z.int(),
  /** The first 100. */
  waiting: z.array(leftOutSchema),
});

/** What an action did to one holding, if it did anything. */
export function givenIn([event]: readonly AccountEvent[]):
  Record<'entitled' | 'cash' | 'reinvested' | 'added', Decimal | string> | undefined {
  if (event?.type === 'SharesSplit') {
    const { entitled_qty: entitled, lots } = event.data;
    // Not from `new_qty`: a reverse split that was declared late takes only the shares that are still there.
    return { entitled, cash: ZERO, reinvested: ZERO, added: sum(lots.map(({ qty }) => qty)) };
  }
  if (event?.type !== 'DividendPaid') return undefined;
  const { entitled_qty: entitled, cash_paid: cash, reinvested_amount: reinvested, lot } = event.data;
  return { entitled, cash, reinvested, added: lot?.qty ?? ZERO };
}

export class ActionTally {
  #holdings = 0;
  readonly #sums = { entitled: ZERO, cash: ZERO, reinvested: ZERO, added: ZERO };
  readonly #waiting = new LeftOut();

  constructor(private readonly action: PlannedAction) {}

  add(attempt: HoldingAttempt): void {
    if ('waits' in attempt) return this.#waiting.add(attempt, attempt.waits);
    const given = givenIn(attempt.events);
    if (!given) return;
    this.#holdings++;
    for (const name of ['entitled', 'cash', 'reinvested', 'added'] as const)
      this.#sums[name] = this.#sums[name].plus(given[name]);
  }

  get reachedAll(): boolean {
    return this.#waiting.count === 0;
  }

  /** Nothing if the action has been withdrawn meanwhile. */
  report(catalog: Catalog): z.output<typeof actionReportSchema>[] {
    const { productId, ex_date } = this.action;
    const action = actionOn(productOf(catalog, productId), ex_date);
    if (!action) return [];
    const { entitled, cash, reinvested, added } = this.#sums;
    const totals = {
      holdings: this.#holdings,
      entitled_qty: sharesText(entitled),
      cash_paid: moneyText(cash),
      reinvested_amount: moneyText(reinvested),
      added_qty: sharesText(added),
      waiting_count: this.#waiting.count,
      waiting: this.#waiting.listed,
    };
    return [{ ...actionView(productId, action, catalog), ...totals }];
  }
}
