import type { Claim, Posting } from '../../../domain/account/postings.js';
import { productOf, type Catalog } from '../../../domain/catalog/catalog.js';
import { accruesBy, checkPublished } from '../../../domain/catalog/income.js';
import type { IsoDate } from '../../../domain/dates.js';
import { atLeastZero, moneyText, sharesText, sum, ZERO, type Decimal } from '../../../domain/decimal.js';
import { ACCOUNT_EVENTS, type AccountDecision } from '../../../domain/kinds/registry.js';
import { PositionsAsOf } from '../../../domain/views/as-of.js';
import type { Values } from '../format/write.js';
import type { FileDays } from './days.js';
import { fundCodeOf, signed } from './records.js';

/** One distributor's confirmation day. */
export interface FileDay {
  readonly catalog: Catalog;
  readonly days: FileDays;
  readonly distributorId: string;
  readonly date: IsoDate;
  /** The trading day before it. */
  readonly dayBefore: IsoDate;
  /** The funds that accrue income by then. */
  readonly accruing: ReadonlySet<string>;
}

export function fundsAccruing(catalog: Catalog, by: IsoDate): Set<string> {
  const funds = [...catalog.products.values()].filter((product) => accruesBy(product, by));
  return new Set(funds.map(({ id }) => id));
}

/** An account's holdings at a distributor, after all that the files have confirmed through a day. */
export class Balances {
  readonly #shares = new Map<string, Decimal>();
  readonly #movedOnTheDay = new Set<string>();
  readonly #claims = new Map<string, Claim>();
  #income: PositionsAsOf | undefined;

  constructor(private readonly day: FileDay) {}

  /** `postings` are those at the distributor, and `confirmedOn` is the day of the files that have the decision. */
  add(decision: AccountDecision, postings: readonly Posting[], confirmedOn: IsoDate): void {
    const { date, dayBefore, distributorId, accruing } = this.day;
    if (confirmedOn > date) return;
    for (const { productId, qty } of postings) {
      this.#shares.set(productId, (this.#shares.get(productId) ?? ZERO).plus(qty));
      if (confirmedOn === date) this.#movedOnTheDay.add(productId);
    }
    if (postings.length > 0) this.#claims.delete(decision.groupId);
    for (const claim of claimsOf(decision)) {
      if (claim.qty === '0.00') this.#claims.delete(claim.id);
      else if (claim.distributorId === distributorId) this.#claims.set(claim.id, claim);
    }
    if (postings.some(({ productId }) => accruing.has(productId)))
      (this.#income ??= new PositionsAsOf(dayBefore, accruing)).add(decision);
  }

  /** File 05's. A holding that has been emptied is listed once more, on that day. */
  *records(): Generator<Values<'05'>> {
    const { catalog, date, dayBefore, distributorId, accruing } = this.day;
    for (const [productId, qty] of this.#shares) {
      if (qty.isZero() && !this.#movedOnTheDay.has(productId)) continue;
      const claims = [...this.#claims.values()].filter(
        (claim) => claim.productId === productId && (claim.endsOn ?? date) >= date,
      );
      const earns = accruing.has(productId) && !qty.isZero();
      if (earns) checkPublished(productOf(catalog, productId), dayBefore);
      const unpaid = (earns && this.#income?.unpaidIncome({ productId, distributorId }, catalog)) || ZERO;
      const [UndistributeMonetaryIncome, UndistributeMonetaryIncomeFlag] = signed(moneyText(unpaid));
      yield {
        FundCode: fundCodeOf(productId),
        TotalVolOfDistributorInTA: sharesText(qty),
        AvailableVol: sharesText(atLeastZero(qty.minus(sum(claims.map((claim) => claim.qty))))),
        TotalFrozenVol: sharesText(sum(claims.flatMap((claim) => (claim.as === 'frozen' ? claim.qty : [])))),
        UndistributeMonetaryIncome,
        UndistributeMonetaryIncomeFlag,
        DetailFlag: '0',
        WholeFlag: '1',
      };
    }
  }
}

export function claimsOf(decision: AccountDecision): Claim[] {
  return decision.events.flatMap(({ type, data }) => ACCOUNT_EVENTS[type].claims?.(data, decision) ?? []);
}
