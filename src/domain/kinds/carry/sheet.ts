import { decimal, sharesText } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import {
  added,
  at,
  detail,
  listed,
  NO_SHEET,
  outcome,
  step,
  subtracted,
  term,
  type WorkedSheet,
} from '../../sheet/lines.js';
import { say as common } from '../../sheet/wording.js';
import { dataIn } from '../kind.js';
import type { CarryEvent } from './events.js';
import { say } from './sheet-wording.js';

export function carrySheet(events: readonly AnyEvent[]): WorkedSheet {
  const carry = dataIn<CarryEvent>(events, 'IncomeCarried');
  if (!carry) return NO_SHEET;
  const { product_id, distributor_id, date, through, income, qty, cash_paid, lots } = carry;
  const isCash = lots.length === 0;
  return {
    heading: [say.heading({ product_id, at: at(distributor_id), date })],
    sections: listed({
      title: say.carry(),
      product_id,
      before: [term(common.unpaidThrough({ date: through }), income)],
      items: lots,
      linesOf({ lot: { lot_id, remain_qty }, qty: change }) {
        const before = sharesText(decimal(remain_qty).minus(change));
        return [
          term(common.lotBefore({ lot_id }), before),
          detail(term(say.added(), change)),
          detail(step(say.lotAfter(), added([before, change]), remain_qty)),
        ];
      },
      totals: isCash ? [] : [{ label: say.carried(), of: (lot) => lot.qty, recorded: qty }],
      after: () => [
        isCash && outcome(term(say.cash(), cash_paid)),
        step(say.stillUnpaid(), subtracted([income, isCash ? cash_paid : qty]), carry.unpaid_income),
      ],
    }),
  };
}
