import type { IsoDate } from '../dates.js';
import { LedgerError } from '../errors.js';
import type { Nav, ProductId, Rate } from '../units.js';
import type { Catalog } from './catalog.js';
import type { CatalogEvent } from './events.js';

export const FULL_RATIO = '1.0000';

export interface DayToFix {
  readonly date: IsoDate;
  /** A fund without a NAV cannot be fixed yet. One without a ratio keeps the fixed one, or is confirmed in full. */
  readonly funds: readonly { product_id: ProductId; nav: Nav | undefined; ratio: Rate | undefined }[];
}

/** Fixes what is not fixed yet. A fund's day is fixed once, for every order and every run. */
export function dealingDayEvents(catalog: Catalog, { date, funds }: DayToFix): CatalogEvent[] {
  const toFix = funds.flatMap(({ product_id, nav, ratio }) => {
    const fixed = catalog.fixedDays.get(date)?.get(product_id);
    if (fixed && ratio !== undefined && ratio !== fixed.ratio) {
      throw new LedgerError(
        'STATE_CONFLICT',
        `${product_id} was fixed for ${date} at the ratio ${fixed.ratio}. Run again with that ratio, or with none.`,
        { product_id, ratio: fixed.ratio },
      );
    }
    return fixed || nav === undefined ? [] : [{ product_id, nav, ratio: ratio ?? FULL_RATIO }];
  });
  return toFix.length === 0
    ? []
    : [{ type: 'DealingDayFixed', data: { date, funds: toFix, fixes_calendar: true } }];
}
