import { placeOf } from '../../account/account.js';
import { postingsFor, type Posting } from '../../account/postings.js';
import { negated, ZERO } from '../../decimal.js';
import type { DataOf, Decision } from '../../decision.js';
import { DIRECT } from '../../units.js';
import { withRemainder } from '../../pricing/redemption.js';
import type { CompletedEvent, Credit, Debit, TradeEvent } from './events.js';
import { TRADE_COMPLETED } from './group.js';

export function debitPostings(debit: Debit, decision: Decision<TradeEvent>): Posting[] {
  const asked = completionOf(decision)?.type === 'ConvertCompleted' ? 'convert_out' : 'redeem';
  return postingsFor(
    decision,
    {
      kind: debit.forced ? 'forced_redeem' : asked,
      productId: debit.product_id,
      distributorId: debit.distributor_id ?? DIRECT,
      holding: debit.holding,
      leg: debit,
    },
    debit.lots.map((taken) => ({
      lot: taken.lot,
      date: debit.trade_date,
      qty: negated(taken.qty),
      cost: null,
      payment: { cash: taken.amount, fee: taken.fee, redemption: taken },
    })),
  );
}

export function creditPostings(credit: Credit, decision: Decision<TradeEvent>): Posting[] {
  const { lot, trade_date: date, qty, net_amount: cost, rounding_diff: roundingDiff } = credit;
  const completion = completionOf(decision);
  if (!completion || completion.type === 'RedeemCompleted')
    throw new Error('Its lot is credited by no subscription or conversion.');
  const [kind, fee] =
    completion.type === 'ConvertCompleted'
      ? (['convert_in', completion.data.diff_fee] as const)
      : (['subscribe', completion.data.subscribe_fee] as const);
  const { product_id: productId, distributor_id: distributorId = DIRECT, holding } = credit;
  return postingsFor(decision, { kind, productId, distributorId, holding, leg: credit }, [
    { lot, date, qty, cost, payment: { cash: negated(cost), fee, roundingDiff } },
  ]);
}

export function redatingPostings(
  { trade_date: date, redated }: DataOf<TradeEvent, 'ConfirmationMoved'>,
  decision: Decision<TradeEvent>,
): Posting[] {
  if (!redated) return [];
  const { before, after, holding } = redated;
  return postingsFor(decision, { kind: 'redating', ...placeOf(redated), holding }, [
    { lot: withRemainder(before, ZERO), date, qty: negated(before.remain_qty), cost: '0.00' },
    { lot: after, date, qty: after.remain_qty, cost: '0.00' },
  ]);
}

function completionOf({ events }: Decision<TradeEvent>): CompletedEvent | undefined {
  return events.findLast((event): event is CompletedEvent => Object.hasOwn(TRADE_COMPLETED, event.type));
}
