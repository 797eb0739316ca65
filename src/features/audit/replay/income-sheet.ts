import { decimal, moneyText, ZERO, type Decimal } from '../../../domain/decimal.js';
import {
  added,
  CUT,
  detail,
  formula,
  listed,
  step,
  term,
  type Line,
  type Optional,
  type Section,
} from '../../../domain/sheet/lines.js';
import { say } from '../../../domain/kinds/carry/sheet-wording.js';
import type { IncomeWorking } from '../schemas.js';

/** Each day's income, with the unpaid income running on from line to line. */
export function incomeSections(working: IncomeWorking): Section[] {
  let unpaid = working.unpaid_before;
  let paidSoFar = ZERO;
  let earningBefore: string | undefined;

  function lessPayment(paid: Decimal): Line[] {
    if (paid.isZero()) return [];
    const before = unpaid;
    unpaid = moneyText(decimal(before).minus(paid));
    paidSoFar = paidSoFar.plus(paid);
    return [
      term(say.paid(), moneyText(paid)),
      detail(step(say.unpaid(), formula`${before} − ${moneyText(paid)}`, unpaid)),
    ];
  }

  function linesOf(day: IncomeWorking['days'][number]): Optional<Line>[] {
    const { from, date, income_per_10000: rate, earning_qty: shares, income } = day;
    // Where unpaid income earns too, the base shows when a trade paid some of it.
    const compounded = decimal(day.base).minus(shares);
    const payment = compounded.isZero() ? [] : lessPayment(decimal(unpaid).minus(compounded));
    const base = compounded.isZero() ? shares : `(${added([shares, unpaid])})`;
    const [before, isNew] = [unpaid, shares !== earningBefore];
    unpaid = moneyText(decimal(before).plus(income));
    earningBefore = shares;
    return [
      ...payment,
      isNew && term(say.earning({ date: from }), shares),
      term(from === date ? say.day({ date }) : say.several({ from, date }), rate),
      detail(step(say.earned(), `${base} × ${formula`${rate}`} ÷ 10000`, income, CUT)),
      detail(step(say.unpaid(), added([before, income]), unpaid)),
    ];
  }

  return listed({
    title: say.days(),
    product_id: working.product_id,
    before: [term(say.before(), working.unpaid_before)],
    items: working.days,
    linesOf,
    after: () => lessPayment(decimal(working.paid_by_trades).minus(paidSoFar)),
  });
}
