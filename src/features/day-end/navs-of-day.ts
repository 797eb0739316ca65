import { recordedNav } from '../../domain/catalog/nav-history.js';
import { productOf, type Catalog } from '../../domain/catalog/catalog.js';
import type { IsoDate } from '../../domain/dates.js';
import { isLedgerError, LedgerError } from '../../domain/errors.js';
import type { Nav } from '../../domain/units.js';
import type { LedgerCore } from '../../ledger/core.js';
import { say } from './wording.js';

/** An order that waits for a money fund's income has the same code, and its NAV. */
function lacksNav(error: unknown): error is LedgerError {
  return isLedgerError(error, 'NAV_NOT_READY') && error.details.income_date === undefined;
}

/** Why a fund could not be fixed for a day, where its own NAV being absent is not the whole reason. */
export class Obstacles {
  readonly #causes = new Map<string, LedgerError>();

  add(date: IsoDate, productId: string, cause: LedgerError): void {
    this.#causes.set(`${date} ${productId}`, cause);
  }

  /** A missing NAV asks for an import, which does not help where the history is damaged or another class is awaited. */
  trueCause(date: IsoDate, error: LedgerError): LedgerError {
    const cause = this.#causes.get(`${date} ${String(error.details.product_id)}`);
    return cause && lacksNav(error) ? cause : error;
  }
}

/**
 * A fund's NAV for a date. One whose history is damaged has none. Only a fund that has orders is worth reading
 * the history for, when the catalog's latest NAV answers the question.
 */
export async function navOn(
  core: LedgerCore,
  catalog: Catalog,
  date: IsoDate,
  productId: string,
  hasOrders: boolean,
  obstacles: Obstacles,
): Promise<Nav | undefined> {
  const { nav_date = '', nav } = productOf(catalog, productId).latestNav ?? {};
  if (!hasOrders && nav_date <= date) return nav_date === date ? nav : undefined;
  try {
    return await core.inspectNavs(productId, (history) => recordedNav(history, date));
  } catch (error) {
    if (!isLedgerError(error, 'STREAM_UNREADABLE')) throw error;
    return void obstacles.add(date, productId, error);
  }
}

/** A day is left unfixed, though it has its NAV, if that or its first order came in after the run was planned. */
export async function unlessUnplanned(
  core: LedgerCore,
  obstacles: Obstacles,
  date: IsoDate,
  error: unknown,
): Promise<unknown> {
  if (!lacksNav(error) || obstacles.trueCause(date, error) !== error) return error;
  const productId = String(error.details.product_id);
  if (!(await navOn(core, await core.catalog(), date, productId, true, obstacles))) return error;
  const message = say.cameLate({ product_id: productId, date });
  return new LedgerError('STATE_CONFLICT', message, error.details);
}
