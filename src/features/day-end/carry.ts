import { z } from 'zod';
import type { Catalog } from '../../domain/catalog/catalog.js';
import { withAssumed } from '../../domain/catalog/fold.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import { accruesBy, carryEvents, carryFinishingEvents } from '../../domain/catalog/income.js';
import type { IsoDate } from '../../domain/dates.js';
import { moneyText, ZERO } from '../../domain/decimal.js';
import { dateField, idField } from '../../domain/fields.js';
import { holdingGroupIdOf } from '../../domain/ids.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { Abortable } from '../../process/abortable.js';
import { stoppedAccountSchema, type HoldingItem } from '../../stores/tables/queries/items.js';
import type { OnProgress } from '../../stores/tables/tables.js';
import {
  Awaited,
  forEachHolding,
  holdingWaits,
  LeftOut,
  leftOutSchema,
  progressOver,
  type HoldingAttempt,
} from './holdings-run.js';
import { checkPlan, planField, planOf } from './plan-digest.js';

const text = z.string();

export const carrySchema = z.strictObject({
  date: dateField,
  /** By default, every fund that accrues income by that date. */
  product_id: idField.optional(),
  plan: planField,
  dry_run: z.boolean().default(false),
});

/** What one run did. A holding that another run had carried already is in none of these. */
export const carryReportSchema = z.object({
  date: text,
  dry_run: z.boolean(),
  plan: text.describe('Give it to the real run, which then does what this dry run showed or nothing.'),
  funds: z.array(
    z.object({
      product_id: text,
      holdings: z.int(),
      /** It is `qty`, `cash_paid` and `unpaid_income` together. */
      income: text,
      qty: text,
      cash_paid: text,
      unpaid_income: text,
      passed_over_count: z.int(),
      /** The first 100. Their income stays unpaid until a later carry, or this one again. */
      passed_over: z.array(leftOutSchema),
    }),
  ),
  stopped_accounts: z.array(stoppedAccountSchema),
});

export type CarryReport = z.output<typeof carryReportSchema>;

const FIGURES = ['income', 'qty', 'cash_paid', 'unpaid_income'] as const;

type FundCarry = CarryReport['funds'][number];

/** One pass over a fund's holdings. With `assumed` it stores nothing, and takes that for the catalog. */
interface Pass extends Abortable {
  readonly date: IsoDate;
  readonly caller: Caller;
  readonly awaited: Awaited;
  readonly assumed: Catalog | undefined;
  readonly onStep: () => void;
}

export async function carryIncome(
  services: LedgerServices,
  { date, product_id, plan: expected, dry_run }: z.output<typeof carrySchema>,
  caller: Caller,
  onProgress?: OnProgress,
  signal?: AbortSignal,
): Promise<CarryReport> {
  const { core, tables } = services;
  const catalog = await core.catalog();
  const productIds = product_id === undefined ? fundsToCarry(catalog, date) : [product_id];
  const recording = (current: Catalog): CatalogEvent[] =>
    productIds.flatMap((id) => carryEvents(current, id, date));
  const assumed = withAssumed(catalog, recording(catalog));
  const isTriedFirst = !dry_run && expected !== undefined;
  const advance = await progressOver(
    services,
    0,
    isTriedFirst ? [...productIds, ...productIds] : productIds,
    onProgress,
  );

  async function carryAll(pass: Pick<Pass, 'assumed' | 'signal'>): Promise<FundCarry[]> {
    const awaited = await Awaited.find(services, caller, dry_run);
    await tables.catchUpOn('core');
    const whole = { ...pass, date, caller, awaited, onStep: advance.step };
    const funds = [];
    for (const productId of productIds) funds.push(await carryFund(services, productId, whole));
    return funds;
  }

  let funds: FundCarry[] = [];
  if (dry_run || isTriedFirst) {
    funds = await carryAll({ assumed, signal: dry_run ? signal : undefined });
    checkPlan(expected, planOfCarry(date, funds));
  }
  if (!dry_run) {
    await core.changeCatalog(caller, recording);
    funds = await carryAll({ assumed: undefined });
  }
  const stopped_accounts = await tables.stoppedAccounts('core');
  const reachedAll = funds.filter(
    ({ passed_over_count }) => passed_over_count + stopped_accounts.length === 0,
  );
  if (!dry_run)
    await core.changeCatalog(caller, (current) =>
      reachedAll.flatMap((fund) => carryFinishingEvents(current, fund.product_id, date)),
    );
  advance.finish();
  return { date, dry_run, plan: expected ?? planOfCarry(date, funds), funds, stopped_accounts };
}

async function carryFund(
  services: LedgerServices,
  productId: string,
  { date, caller, awaited, assumed, signal, onStep }: Pass,
): Promise<FundCarry> {
  const { core } = services;
  const sums = { income: ZERO, qty: ZERO, cash_paid: ZERO, unpaid_income: ZERO };
  const passedOver = new LeftOut();
  let holdings = 0;
  const note = (attempt: HoldingAttempt): void => {
    onStep();
    if ('waits' in attempt) return passedOver.add(attempt, attempt.waits);
    const [event] = attempt.events;
    if (event?.type !== 'IncomeCarried') return;
    holdings++;
    for (const name of FIGURES) sums[name] = sums[name].plus(event.data[name]);
  };
  const carry = async (holding: HoldingItem): Promise<HoldingAttempt> => {
    if (awaited.has(productId, holding)) return { ...holding, events: [] };
    const { customer_id, distributor_id: distributorId } = holding;
    const command = { type: 'CarryIncome', place: { productId, distributorId }, date } as const;
    const groupId = holdingGroupIdOf('income', customer_id, command.place, date);
    const events = assumed
      ? core.dryRun(customer_id, caller, (attempt) => attempt(command, groupId, assumed))
      : core.execute(customer_id, command, caller, groupId).then((executed) => executed.events);
    return events.then(
      (stored) => ({ ...holding, events: stored }),
      (error: unknown) => holdingWaits(holding, error),
    );
  };
  for (const attempt of awaited.in(productId)) note(attempt);
  await forEachHolding(services, productId, carry, { onResult: note, signal });
  const totals = Object.fromEntries(FIGURES.map((name) => [name, moneyText(sums[name])])) as Record<
    keyof typeof sums,
    string
  >;
  return {
    product_id: productId,
    holdings,
    ...totals,
    passed_over_count: passedOver.count,
    passed_over: passedOver.listed,
  };
}

/** Of the figures alone, since a dry run cannot know why a transfer that a holding waits for is stuck. */
function planOfCarry(date: IsoDate, funds: readonly FundCarry[]): string {
  return planOf([date, funds.map(({ passed_over, ...figures }) => figures)]);
}

function fundsToCarry({ products }: Catalog, date: string): string[] {
  const due = [...products.values()].filter(
    (product) => accruesBy(product, date) && product.carriedThrough <= date,
  );
  return due.map(({ id }) => id).sort();
}
