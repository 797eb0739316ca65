import { Failure } from '../../../messages/failure.js';
import { placeOf } from '../../account/place.js';
import {
  cashChange,
  postingsFor,
  timingOn,
  type Posting,
  type TradePostingKind,
} from '../../account/postings.js';
import type { Timing } from '../../account/state.js';
import { negated, ZERO } from '../../decimal.js';
import type { DataOf, Decision } from '../../decision.js';
import { say as forgery } from '../../forgery-wording.js';
import { DIRECT, type Money } from '../../units.js';
import { withRemainder } from '../../pricing/redemption.js';
import type { CompletedEvent, Credit, Debit, TradeEvent, TradeLeg } from './events.js';
import { TRADE_COMPLETED } from './group.js';

export function debitPostings(debit: Debit, decision: Decision<TradeEvent>): Posting[] {
  const {
    product_id: productId,
    distributor_id: distributorId = DIRECT,
    trade_date: date,
    holding,
    income,
  } = debit;
  const completion = completionOf(decision);
  const asked = completion?.type === 'ConvertCompleted' ? 'convert_out' : 'redeem';
  const timing = timingOf(debit, completion);
  const postings = postingsFor(
    decision,
    { kind: debit.forced ? 'forced_redeem' : asked, productId, distributorId, holding, leg: debit },
    debit.lots.map((taken) => ({
      lot: taken.lot,
      date,
      qty: negated(taken.qty),
      cost: null,
      payment: { cash: taken.amount, fee: taken.fee, redemption: taken },
      timing,
    })),
  );
  if (!income || income.paid === '0.00') return postings;
  const paid = cashChange(date, income.paid, timingOn(income.through));
  return postings.concat(
    postingsFor(decision, { kind: 'income', productId, distributorId, holding, leg: debit }, [paid]),
  );
}

export function creditPostings(credit: Credit, decision: Decision<TradeEvent>): Posting[] {
  const { lot, trade_date: date, qty, net_amount: cost, rounding_diff: roundingDiff } = credit;
  const { product_id: productId, distributor_id: distributorId = DIRECT, holding } = credit;
  const completion = completionOf(decision);
  const [kind, fee] = creditFeeOf(completion);
  return postingsFor(decision, { kind, productId, distributorId, holding, leg: credit }, [
    {
      lot,
      date,
      qty,
      cost,
      payment: { cash: negated(cost), fee, roundingDiff },
      timing: timingOf(credit, completion),
    },
  ]);
}

export function creditFeeOf(completion: CompletedEvent | undefined): [kind: TradePostingKind, fee: Money] {
  if (completion?.type === 'ConvertCompleted') return ['convert_in', completion.data.diff_fee];
  if (completion?.type === 'SubscribeCompleted') return ['subscribe', completion.data.subscribe_fee];
  throw new Failure(forgery.strayLot());
}

/** A trade counts for a dividend or a split by its NAV's date. */
function timingOf({ trade_date, nav_date }: TradeLeg, completion: CompletedEvent | undefined): Timing {
  return completion?.data.order
    ? { countsOn: nav_date, earnsAfter: '', orderedOn: trade_date }
    : { countsOn: nav_date, earnsAfter: trade_date, orderedOn: '' };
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
