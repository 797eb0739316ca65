import type { Message } from '../../../messages/message.js';
import { moneyText, sum } from '../../decimal.js';
import type { AnyEvent } from '../../decision.js';
import {
  added,
  at,
  given,
  listed,
  NO_SHEET,
  outcome,
  step,
  term,
  type Section,
  type WorkedSheet,
} from '../../sheet/lines.js';
import type { Reversal } from '../reversal/events.js';
import { tradeIn, type Trade } from './group.js';
import { purchaseSections } from './purchase-sheet.js';
import type { TradeRequest } from './requests.js';
import { forcedSections, paymentsOf, saleSections } from './sale-sheet.js';
import { say } from './sheet-wording.js';

export function tradeSheet(events: readonly AnyEvent[]): WorkedSheet {
  const trade = tradeIn(events);
  if (!trade) return NO_SHEET;
  const { request, dealing, trade_date } = trade.placement;
  const { customer_id, distributor_id, client_request_id: key, applied_at } = request;
  const { placed_at, deferred_from } = trade.order ?? {};
  return {
    heading: given([
      say.asked({ customer_id, at: at(distributor_id), key, request: asked(request) }),
      trade.status !== 'blocked' && say[dealing]({ date: trade_date }),
      applied_at && placed_at && say.late({ applied_at, placed_at }),
      deferred_from && say.deferredFrom({ group_id: deferred_from }),
    ]),
    sections: [
      ...saleSections(trade),
      ...purchaseSections(trade),
      ...forcedSections(trade),
      ...(trade.reversal ? reversalSections(trade, trade.reversal) : []),
    ],
  };
}

function asked(request: TradeRequest): Message {
  if (request.trade_type === 'subscribe')
    return say.subscribe({ amount: request.amount, product_id: request.product_id });
  if (request.trade_type === 'convert')
    return say.convert({ qty: request.qty, from: request.from_product_id, to: request.to_product_id });
  const { qty, amount = '', product_id } = request;
  return qty ? say.redeem({ qty, product_id }) : say.redeemWorth({ amount, product_id });
}

function reversalSections(trade: Trade, { date, lots, taken_back, trade: settled }: Reversal): Section[] {
  const { debits, credit, completed } = trade;
  const fees = given([
    ...debits.map(({ redeem_fee }) => redeem_fee),
    completed?.type === 'ConvertCompleted' && completed.data.diff_fee,
    completed?.type === 'SubscribeCompleted' && completed.data.subscribe_fee,
  ]);
  const paid = paymentsOf(trade);
  return listed({
    title: say.reversed({ date }),
    items: lots,
    linesOf: ({ lot, qty }) => [term(say.backIntoLot({ lot_id: lot.lot_id, date: lot.confirmed_at }), qty)],
    totals: lots.length > 0 ? [{ label: say.sharesBack(), of: ({ qty }) => qty }] : [],
    after: () => [
      lots.length > 0 && term(say.costBack(), settled.cost_removed),
      taken_back && credit && term(say.takenBack({ lot_id: taken_back.lot.lot_id }), credit.qty),
      taken_back && term(say.costTaken(), taken_back.cost_amount),
      step(say.feesBack(), added(fees), moneyText(sum(fees))),
      paid.length > 0 && outcome(step(say.cashFromHolder(), added(paid), moneyText(sum(paid)))),
      trade.tradeType === 'subscribe' && credit && outcome(term(say.cashToHolder(), credit.amount)),
    ],
  });
}
