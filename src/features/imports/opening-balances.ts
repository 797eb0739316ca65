import { checkNotFarAhead } from '../../domain/account/credit.js';
import { dateOf, type IsoDate } from '../../domain/dates.js';
import { validationFailed } from '../../domain/errors.js';
import {
  COST_ALIASES,
  customerColumn,
  distributorColumn,
  productColumn,
  QTY_ALIASES,
} from './common-columns.js';
import { note } from './guide-wording.js';
import { amountCell, amountOrZeroCell, dateCell, optional, required } from './sheet/index.js';
import { say } from './wording.js';

// What `lots` and `holdings` files share.

export const CONFIRMED_ALIASES = ['确认日期', '份额确认日期', '注册日期', '登记日期'];
export const AS_OF_ALIASES = ['持仓日期', '截止日期', '数据日期'];

export const balanceColumns = {
  customer_id: customerColumn,
  product_id: productColumn,
  distributor_id: distributorColumn,
  qty: required(amountCell, ...QTY_ALIASES),
  cost_amount: required(amountOrZeroCell, ...COST_ALIASES),
  unlocks_on: optional(dateCell, '解锁日期', '可赎回日期', '可赎回起始日'),
};

export const BALANCE_NOTES = {
  distributor_id: note.atDirect(),
  unlocks_on: note.unlocksOn(),
  confirmed_at: note.heldFrom(),
  as_of: note.asOf(),
};

/** Only for a lot that is not loaded yet, since its dates can never be changed. */
export function checkNewDates(
  { as_of, confirmed_at }: { readonly as_of?: IsoDate; readonly confirmed_at?: IsoDate },
  now: number,
): void {
  if (as_of !== undefined && as_of > dateOf(now))
    throw validationFailed({ field: 'as_of', message: say.future({ date: as_of }) });
  if (confirmed_at !== undefined) checkNotFarAhead('confirmed_at', confirmed_at, now);
}
