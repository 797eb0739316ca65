import { decimal, moneyText, sharesText } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import {
  added,
  detail,
  formula,
  given,
  listed,
  NO_SHEET,
  remark,
  ROUNDED,
  section,
  step,
  term,
  type Line,
  type WorkedSheet,
} from '../../sheet/lines.js';
import { say as common } from '../../sheet/wording.js';
import { idOfReceipt, idOfTransfer } from './decide.js';
import type { TransferSide } from './events.js';
import { sideIn } from './result.js';
import { say } from './sheet-wording.js';

export function transferSheet(events: readonly AnyEvent[]): WorkedSheet {
  const side = sideIn(events);
  if (!side) return NO_SHEET;
  const { request, date, isOut } = side;
  const { product_id, qty, freeze_id } = request;
  return {
    heading: given([
      say.heading({
        qty,
        product_id,
        from: request.from_customer_id,
        from_distributor: request.distributor_id,
        to: request.to_customer_id,
        to_distributor: request.to_distributor_id,
        reason: say[request.reason](),
        date,
      }),
      isOut ? say.credit({ group_id: idOfReceipt(request) }) : say.debit({ group_id: idOfTransfer(request) }),
      freeze_id && say.frozen({ freeze_id }),
    ]),
    sections: [
      ...listed({
        title: isOut ? say.out() : say.in(),
        product_id,
        items: side.lots,
        linesOf: ({ lot, qty: moved }) => [
          term(say.lot({ lot_id: lot.lot_id, date: lot.confirmed_at }), moved),
          lot.unlocks_on && detail(remark(common.lockedUntil({ date: lot.unlocks_on }))),
        ],
        totals: [{ label: say.moved(), of: (lot) => lot.qty, recorded: qty }],
      }),
      section(say.cost(), isOut ? costSent(side) : costReceived(side)),
    ],
  };
}

function costSent({ request, cost_amount, holding }: TransferSide): Line[] {
  const shares = sharesText(decimal(holding.qty).plus(request.qty));
  const cost = moneyText(decimal(holding.cost_amount).plus(cost_amount));
  return [
    term(say.sharesBefore(), shares),
    term(say.costBefore(), cost),
    step(say.sharesAfter(), formula`${shares} − ${request.qty}`, holding.qty),
    step(say.costAfter(), formula`${cost} × ${holding.qty} ÷ ${shares}`, holding.cost_amount, ROUNDED),
    step(say.costMoved(), formula`${cost} − ${holding.cost_amount}`, cost_amount),
  ];
}

function costReceived({ request, cost_amount, holding }: TransferSide): Line[] {
  const shares = sharesText(decimal(holding.qty).minus(request.qty));
  const cost = moneyText(decimal(holding.cost_amount).minus(cost_amount));
  return [
    term(say.sharesBefore(), shares),
    term(say.costBefore(), cost),
    term(say.costMoved(), cost_amount),
    step(say.sharesAfter(), added([shares, request.qty]), holding.qty),
    step(say.costAfter(), added([cost, cost_amount]), holding.cost_amount),
  ];
}
