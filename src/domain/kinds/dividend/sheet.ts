import { centsOf, cut2, decimal, sharesText } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import { sharesFor } from '../../pricing/subscription.js';
import {
  added,
  at,
  CUT,
  detail,
  formula,
  given,
  NO_SHEET,
  outcome,
  remark,
  ROUNDED,
  roundingOfShares,
  section,
  step,
  subtracted,
  term,
  type Line,
  type Section,
  type WorkedSheet,
} from '../../sheet/lines.js';
import { say as common } from '../../sheet/wording.js';
import type { Lot } from '../../account/lots.js';
import type { Dividend } from './events.js';
import { dividendIn } from './result.js';
import { say } from './sheet-wording.js';

export function dividendSheet(events: readonly AnyEvent[]): WorkedSheet {
  const dividend = dividendIn(events);
  if (!dividend) return NO_SHEET;
  const { product_id, distributor_id, ex_date: date, lot } = dividend;
  return {
    heading: [say.heading({ product_id, at: at(distributor_id), date })],
    sections: given([payment(dividend), lot && reinvestment(dividend, lot)]),
  };
}

function payment(dividend: Dividend): Section {
  const { entitled_qty, per_share, amount, reinvested_amount, cash_paid } = dividend;
  const cash = step(say.cash(), formula`${amount} − ${reinvested_amount}`, cash_paid);
  const lines = [
    term(common.entitled({ date: dividend.ex_date }), entitled_qty),
    term(say.perShare(), per_share),
    step(say.title(), formula`${entitled_qty} × ${per_share}`, amount, ROUNDED),
    ...frozenParts(dividend),
    reinvested(dividend),
    ...(cash_paid === '0.00' ? [cash] : [outcome(cash), remark(say.paidOn({ date: dividend.pay_date }))]),
  ];
  return section(say.title(), lines, dividend.product_id);
}

/** A part that would take more than is left of the dividend gets what is left. */
function frozenParts({ freezes, amount, entitled_qty }: Dividend): Line[] {
  return freezes.flatMap(({ previous_qty, amount: part }, index) => {
    const earlier = freezes.slice(0, index).map((each) => each.amount);
    return [
      term(common.frozenBefore({ number: index + 1 }), previous_qty),
      detail(
        cut2(decimal(amount).times(previous_qty).div(entitled_qty)).eq(part)
          ? step(say.frozenPart(), formula`${amount} × ${previous_qty} ÷ ${entitled_qty}`, part, CUT)
          : step(say.frozenPart(), subtracted([amount, ...earlier]), part),
      ),
    ];
  });
}

function reinvested({ method, lot, freezes, reinvested_amount: amount }: Dividend): Line {
  if (method === 'reinvest') return term(lot ? say.byChoice() : say.tooLittle(), amount);
  return step(say.onlyFrozen(), added(freezes.map((part) => part.amount)) || amount, amount);
}

/** Where a freeze does not get what its own part buys, it gets what is left of the new shares. */
function reinvestment(dividend: Dividend, lot: Lot): Section {
  const { nav, share_rounding, reinvested_amount, freezes } = dividend;
  const rounding = roundingOfShares(share_rounding);
  const joined: string[] = [];
  return section(say.reinvestment(), [
    term(common.navOf({ date: dividend.ex_date }), nav),
    outcome(step(common.sharesIn(), formula`${reinvested_amount} ÷ ${nav}`, lot.qty, rounding)),
    remark(common.newLot({ lot_id: lot.lot_id, date: lot.confirmed_at })),
    lot.unlocks_on && remark(common.lockedUntil({ date: lot.unlocks_on })),
    ...freezes.flatMap(({ amount, previous_qty, qty }, index) => {
      const label = say.joinFreeze({ number: index + 1 });
      const shares = sharesText(decimal(qty).minus(previous_qty));
      const line =
        sharesFor(centsOf(amount), nav, share_rounding).qty === centsOf(shares)
          ? step(label, formula`${amount} ÷ ${nav}`, shares, rounding)
          : step(label, subtracted([lot.qty, ...joined]), shares);
      joined.push(shares);
      return [line, detail(step(say.frozenAfter(), added([previous_qty, shares]), qty))];
    }),
  ]);
}
