import { z } from 'zod';
import { finishingEvents } from '../../domain/catalog/actions.js';
import type { Catalog } from '../../domain/catalog/catalog.js';
import { withAssumed } from '../../domain/catalog/fold.js';
import { FULL_RATIO } from '../../domain/catalog/dealing-day.js';
import { moneyText, sharesText, ZERO } from '../../domain/decimal.js';
import { explanationOf } from '../../domain/explanation.js';
import { messageSchema } from '../../domain/issues.js';
import { reservedBy } from '../../domain/kinds/trade/requests.js';
import { compareText } from '../../domain/sorted.js';
import { worded } from '../../messages/worded.js';
import { stoppedAccountSchema } from '../../stores/tables/queries/items.js';
import { actionReportSchema, ActionTally } from './action-report.js';
import { canFinish, hasNav, type OnAction, type PlannedAction } from './actions.js';
import type { Attempt, PendingOrder, PendingWork, Waiting } from './pending-orders.js';
import { planOf } from './plan-digest.js';
import type { Plan } from './plan.js';

const text = z.string();

export const orderRefSchema = z.object({ group_id: text, customer_id: text, trade_date: text });

export const unconfirmedSchema = orderRefSchema.extend({
  error_code: text,
  message: text,
  message_i18n: messageSchema,
});

/** A fund's day as it is fixed. The quantities are its whole family's. */
const fundDaySchema = z.object({
  product_id: text,
  date: text,
  nav: text,
  ratio: text,
  /** After the trade date before. */
  outstanding_qty: text,
  /** Shares out less shares in, with every order priced in full. Negative where the fund grows. */
  net_redemption_qty: text,
  is_large: z.boolean(),
});

/** What the run confirmed in a fund, over all its days, and the latest of those days. */
const fundTotalsSchema = z.object({
  ...fundDaySchema.partial().shape,
  product_id: text,
  out_qty: text,
  out_amount: text,
  redeem_fee: text,
  in_qty: text,
  in_amount: text,
  /** What large redemptions carried to a later day. */
  deferred_qty: text,
});

/** What one run did. An order that another run had already ended is in none of these. */
export const confirmationReportSchema = z.object({
  date: text,
  dry_run: z.boolean(),
  /** Give it to the real run, which then does what this dry run showed or nothing. */
  plan: text,
  confirmed: z.int(),
  funds: z.array(fundTotalsSchema),
  /** Every fund and day that the run covers, in date order. */
  days: z.array(
    fundDaySchema.extend({
      ratio_source: z
        .enum(['fixed', 'given', 'default'])
        .describe(
          '`fixed`: an earlier run fixed it. `given`: this request gave it. `default`: nobody has chosen one.',
        ),
    }),
  ),
  /** The dividends and splits that were due, by ex-date. */
  actions: z.array(actionReportSchema),
  pending: z.array(unconfirmedSchema),
  failed: z.array(unconfirmedSchema),
  stopped_accounts: z.array(stoppedAccountSchema),
});

export type ConfirmationReport = z.output<typeof confirmationReportSchema>;

export type RunOutcome = Omit<ConfirmationReport, 'date' | 'dry_run' | 'stopped_accounts'>;

export function unconfirmed({ order, waits }: Waiting): z.output<typeof unconfirmedSchema> {
  return { ...order, error_code: waits.code, ...worded({ message: waits.reason }) };
}

function byDay(a: PendingOrder, b: PendingOrder): number {
  return compareText(a.trade_date, b.trade_date) || compareText(a.customer_id, b.customer_id);
}

const NO_TOTALS = {
  outQty: ZERO,
  outAmount: ZERO,
  redeemFee: ZERO,
  inQty: ZERO,
  inAmount: ZERO,
  deferredQty: ZERO,
};

type Totals = typeof NO_TOTALS;

export class RunTally {
  #confirmed = 0;
  readonly #funds = new Map<string, Totals>();
  readonly #pending: ConfirmationReport['pending'] = [];
  readonly #failed: ConfirmationReport['failed'] = [];

  readonly #actions: ReadonlyMap<PlannedAction, ActionTally>;
  readonly listeners: { readonly onOrder: (attempt: Attempt) => void; readonly onAction: OnAction };

  constructor(
    private readonly plan: Plan,
    onStep?: () => void,
  ) {
    this.#actions = new Map(
      plan.days.flatMap(({ actions }) => actions.map((each) => [each, new ActionTally(each)])),
    );
    this.listeners = {
      onOrder: (attempt) => (this.#add(attempt), onStep?.()),
      onAction: (action, attempt) => (this.#actions.get(action)?.add(attempt), onStep?.()),
    };
  }

  #add(attempt: Attempt): void {
    if ('waits' in attempt) {
      const { order, waits } = attempt;
      return void this.#pending.push(
        unconfirmed({ order, waits: this.plan.obstacles.trueCause(order.trade_date, waits) }),
      );
    }
    for (const { type, data } of attempt.events) {
      if (type === 'OrderFailed')
        this.#failed.push({
          ...attempt.order,
          error_code: data.error_code,
          ...worded({ message: explanationOf(data) }),
        });
      else if (type === 'LotsDebited')
        this.#count(data.product_id, {
          outQty: data.qty,
          outAmount: data.amount,
          redeemFee: data.redeem_fee,
        });
      else if (type === 'LotCredited')
        this.#count(data.product_id, { inQty: data.qty, inAmount: data.net_amount });
      else if (type === 'RedemptionDeferred' || type === 'OrderMoved') {
        const rest = reservedBy(data.order.request);
        if (rest) this.#count(rest.productId, { deferredQty: rest.qty });
      } else if (type.endsWith('Completed')) this.#confirmed++;
    }
  }

  /** For a dry run: the actions that the run would finish are shown as finished. */
  forecast({ orders, stopped }: PendingWork): RunOutcome {
    const { catalog } = this.plan;
    const pending = new Set(this.#pending.map(({ group_id }) => group_id));
    const left = orders.filter(({ group_id }) => pending.has(group_id));
    const finishing = [...this.#actions].flatMap(([action, { reachedAll }]) =>
      hasNav(action) && reachedAll && canFinish(action, { orders: left, stopped })
        ? finishingEvents(catalog, action.productId, action.ex_date)
        : [],
    );
    return this.report(withAssumed(catalog, finishing));
  }

  /** A day shows what `catalog` has fixed, which another run may have done first. */
  report(catalog: Catalog): RunOutcome {
    const days = this.plan.days.flatMap(({ date, funds, settled }) =>
      funds.map((planned): ConfirmationReport['days'][number] => {
        const {
          product_id,
          nav,
          ratio = FULL_RATIO,
          outstanding_qty,
          net_redemption_qty,
          is_large,
        } = { ...planned, ...catalog.fixedDays.get(date)?.get(planned.product_id) };
        const ratio_source = settled.has(product_id) ? 'fixed' : planned.ratio ? 'given' : 'default';
        return { product_id, date, nav, ratio, ratio_source, outstanding_qty, net_redemption_qty, is_large };
      }),
    );
    const latest = new Map(days.map(({ ratio_source, ...day }) => [day.product_id, day]));
    const funds = [...new Set([...latest.keys(), ...this.#funds.keys()])]
      .sort(compareText)
      .map((product_id) => {
        const totals = this.#funds.get(product_id) ?? NO_TOTALS;
        return {
          product_id,
          ...latest.get(product_id),
          out_qty: sharesText(totals.outQty),
          out_amount: moneyText(totals.outAmount),
          redeem_fee: moneyText(totals.redeemFee),
          in_qty: sharesText(totals.inQty),
          in_amount: moneyText(totals.inAmount),
          deferred_qty: sharesText(totals.deferredQty),
        };
      });
    // A dry run goes account by account, and a run day by day.
    const [pending, failed] = [this.#pending.toSorted(byDay), this.#failed.toSorted(byDay)];
    const actions = [...this.#actions.values()].flatMap((tally) => tally.report(catalog));
    const { digest } = this.plan;
    // A dry run cannot know why a transfer that a holding waits for is stuck, so the reasons are left out.
    const given = actions.map(({ waiting, ...figures }) => figures);
    const plan = actions.length > 0 ? planOf([digest, given]) : digest;
    return { plan, confirmed: this.#confirmed, funds, days, actions, pending, failed };
  }

  #count(productId: string, figures: Partial<Record<keyof Totals, string>>): void {
    const totals = { ...(this.#funds.get(productId) ?? NO_TOTALS) };
    for (const [name, figure] of Object.entries(figures) as [keyof Totals, string][])
      totals[name] = totals[name].plus(figure);
    this.#funds.set(productId, totals);
  }
}
