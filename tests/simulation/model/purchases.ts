import { sum, units } from './arithmetic.js';
import type { Account, Group } from './state.js';
import { classesOf, type Fund, type Terms } from './terms.js';

/** Whether `amount` more would take the customer over the fund's limit, in all its family and at all distributors. */
export function exceedsLimit(account: Account, fund: Fund, terms: Terms, day: number, amount: bigint) {
  const limit = units(terms.daily_purchase_limit);
  const sameDay = [...account.groups.values()].filter(
    (group) => group.day === day && classesOf(fund).includes(group.trade.into!),
  );
  return limit > 0n && sum(sameDay.map(purchased)) + amount > limit;
}

/** A subscription counts from when it is placed, and a conversion from when it is priced. */
function purchased({ trade, result }: Group) {
  if (trade.from) return result.status === 'completed' ? units(result.in_amount) : 0n;
  return ['pending', 'completed'].includes(result.status) ? units(trade.size) : 0n;
}
