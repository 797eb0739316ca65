import { spell, units } from './arithmetic.js';
import { dateOf, dayAt, timeOn } from './calendar.js';
import { isExBlocked } from './entitlement.js';
import { credit, debit, takesFrom } from './lots.js';
import { isFixed, isRunPast, termsOf, unlockDayOf, type Market } from './market.js';
import { unlockDateOf } from './pricing.js';
import { free, unreservedLots } from './shares.js';
import { thoseThatApply, type Account, type Holding, type Verdict } from './state.js';

export interface Adjusting extends Holding {
  readonly id: string;
  /** Signed. A credit costs 1.00 a share. */
  readonly qty: string;
  readonly day: number;
  /** From when a credit counts as held. By default, `day`. */
  readonly confirmedOn?: number;
  readonly force: boolean;
}

export function adjust(account: Account, market: Market, request: Adjusting, now: number): Verdict {
  const { id, fund, day, confirmedOn = day, force } = request;
  if (account.adjustmentIds.includes(id)) return {};
  const qty = units(request.qty);
  const takes = takesFrom(unreservedLots(account, request), -qty);
  const isBeforeItsLots = day < dayAt(now) && takes.some(({ lot }) => day < Math.max(lot.day, lot.arrivedOn));
  const refusals = thoseThatApply({
    VALIDATION_FAILED:
      day > dayAt(now) ||
      isBeforeItsLots ||
      isRunPast(market, fund, day) ||
      (!force && isFixed(market, [fund], day + 1)),
    ACCOUNT_CLOSED: account.status === 'closed',
    STATE_CONFLICT: isExBlocked(account, market, fund),
    INSUFFICIENT_SHARES: -qty > free(account, request),
  });
  if (refusals.length > 0) return { refusals };

  const after =
    qty > 0n
      ? credit(account, request, {
          qty,
          cost: qty,
          day,
          confirmedOn,
          unlocksOn: unlockDayOf(termsOf(market, fund), confirmedOn),
        })
      : debit(account, request, takes, day);
  const lots = (qty > 0n ? [after.lots.at(-1)!] : takes.map(({ lot }) => lot)).map((lot) => ({
    lot: {
      lot_id: lot.id,
      confirmed_at: dateOf(lot.day),
      arrived_on: lot.arrivedOn > lot.day ? dateOf(lot.arrivedOn) : undefined,
      unlocks_on: unlockDateOf(lot),
      remain_qty: spell(after.lots.find((each) => each.id === lot.id)!.left),
    },
  }));
  // No later decision may bear a time before its date.
  const dealtAt = Math.max(account.dealtAt, timeOn(day, 0));
  return { answer: { lots }, next: { ...after, dealtAt, adjustmentIds: [...account.adjustmentIds, id] } };
}
