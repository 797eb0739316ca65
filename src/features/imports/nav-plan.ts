import { cutOffOf } from '../../domain/catalog/calendar.js';
import { productOf } from '../../domain/catalog/catalog.js';
import { changedLatestNavs } from '../../domain/catalog/changes.js';
import type { DatedNav, NavEvent, ProductNav } from '../../domain/catalog/events.js';
import { navChanges, type NavChanges } from '../../domain/catalog/nav-history.js';
import { dateOf } from '../../domain/dates.js';
import { LedgerError } from '../../domain/errors.js';
import { slices } from '../../domain/slices.js';
import type { Checking } from './kind.js';
import { ROWS_PER_COMMAND, type Numbered } from './rows.js';
import { navs as say } from './wording.js';

/** What fits one decision. Each correction is an event of its own, and so takes more room. */
const NAVS_PER_DECISION = 1800;
const CORRECTIONS_PER_DECISION = 180;
const LATEST_PER_DECISION = 2000;

export interface FundNavs {
  readonly productId: string;
  readonly rows: readonly (DatedNav & Numbered)[];
}

/** `replaced` has, by date, the NAVs that the check found to be corrected. */
type ChangingFund = FundNavs & { readonly replaced: ReadonlyMap<string, string> };

/** A fund counts for its stored history too, which has to be read. */
export const fundWeight = ({ rows }: { readonly rows: readonly unknown[] }): number =>
  (100 + rows.length) / ROWS_PER_COMMAND;

/** The NAVs that a file gives or implies. Each fund's history is stored first, and then the latest NAVs. */
export class NavPlan {
  readonly #changing: ChangingFund[] = [];
  readonly #newest: ProductNav[] = [];

  /** `dateColumn` is what the file calls a NAV's date. */
  constructor(
    private readonly checking: Checking,
    private readonly dateColumn: string,
  ) {}

  /** Gives the dates whose NAVs are still to be stored. */
  add(fund: FundNavs, { added, corrected, newest }: NavChanges): string[] {
    const changed = [...added, ...corrected];
    this.#checkNotEarly(fund, added);
    const replaced = new Map(corrected.map(({ nav_date, previous_nav }) => [nav_date, previous_nav]));
    if (changed.length > 0) this.#changing.push({ productId: fund.productId, rows: fund.rows, replaced });
    const unpublished = newest
      ? changedLatestNavs(this.checking.catalog, [{ product_id: fund.productId, ...newest }])
      : [];
    this.#newest.push(...unpublished);
    // An interrupted import may have stored a fund's history and not yet its latest NAV.
    return (changed.length > 0 ? changed : unpublished).map(({ nav_date }) => nav_date);
  }

  async store(): Promise<void> {
    const { services, caller, onProgress } = this.checking;
    let stored = 0;
    const storeFund = async (fund: ChangingFund): Promise<void> => {
      await storeHistory(fund, this.checking);
      onProgress(++stored, this.#changing.length, 'storing');
    };
    await services.core.pace(this.#changing, storeFund, { weightOf: fundWeight });
    for (const some of slices(this.#newest, LATEST_PER_DECISION)) {
      await services.core.changeCatalog(caller, (catalog) => {
        const navs = changedLatestNavs(catalog, some);
        return navs.length > 0 ? [{ type: 'LatestNavsPublished', data: { navs } }] : [];
      });
    }
  }

  #checkNotEarly(fund: FundNavs, added: readonly DatedNav[]): void {
    const { services, catalog, options, problems } = this.checking;
    const now = services.core.now();
    const today = dateOf(now);
    const isEarly = now < cutOffOf(today) && added.some(({ nav_date }) => nav_date === today);
    if (!isEarly || options.force || !productOf(catalog, fund.productId).dealsByOrders) return;
    const message = say.early({ date: today, product_id: fund.productId });
    problems.add(rowOf(fund, today), this.dateColumn, message);
  }
}

export function rowOf({ rows }: FundNavs, date: string): number {
  return rows.find(({ nav_date }) => nav_date === date)?.row ?? 0;
}

async function storeHistory(
  { productId, rows, replaced }: ChangingFund,
  { services, options, caller }: Checking,
): Promise<void> {
  const store = (some: readonly DatedNav[]): Promise<unknown> =>
    services.core.changeNavs(productId, caller, (history) => {
      const { added, corrected } = navChanges(history, some);
      const mayReplaceAny = options.correct && options.plan === undefined;
      if (!mayReplaceAny && corrected.some((each) => replaced.get(each.nav_date) !== each.previous_nav))
        throw new LedgerError('STATE_CONFLICT', say.overtaken({ product_id: productId }));
      const corrections = corrected.map((data): NavEvent => ({ type: 'NavCorrected', data }));
      return added.length > 0
        ? [{ type: 'NavsRecorded', data: { navs: added } }, ...corrections]
        : corrections;
    });
  await Promise.all(slices(rows, options.correct ? CORRECTIONS_PER_DECISION : NAVS_PER_DECISION).map(store));
}
