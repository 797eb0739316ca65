import { noteDealing } from '../../account/fold.js';
import { placeOf } from '../../account/place.js';
import { postingsFor, type LotChange, type Posting } from '../../account/postings.js';
import { negated } from '../../decimal.js';
import type { Decision } from '../../decision.js';
import { parse } from '../../fields.js';
import { forgetPurchase } from '../../risk/memory.js';
import type { Kind } from '../kind.js';
import { tradeIn, type Trade } from '../trade/group.js';
import { creditFeeOf } from '../trade/postings.js';
import { reverseTrade } from './decide.js';
import { reversalSchema, type Reversal, type ReversalEvent, type SettledTrade } from './events.js';

/** A reversal is a step of its trade's group, whose result and worked sheet show it. */
export const reversalKind: Kind<
  { readonly type: 'ReverseTrade'; readonly settled: SettledTrade; readonly reason: string },
  ReversalEvent
> = {
  commands: {
    ReverseTrade: (account, { settled, reason }, context) => reverseTrade(account, settled, reason, context),
  },
  events: {
    TradeReversed: {
      postings: reversalPostings,
      evolve(account, { trade }, undo, { groupId }) {
        const credit = tradeIn(trade.events)?.credit;
        if (credit) forgetPurchase(account, credit, undo);
        noteDealing(account, account.decidedAt, undo);
        account.records.reversed.set(groupId, true, undo);
        undo.delete(account.portfolio.confirmations, groupId);
      },
      command: ({ reason }, evidence) => ({
        type: 'ReverseTrade',
        settled: evidence.settledTrade(),
        ...parse(reversalSchema, { reason }),
      }),
      audit: ({ reason, date }) => ['trade_reversed', { reason, date }],
      remark: ({ reason }) => JSON.stringify(reason),
    },
  },
  result: null,
  sheet: null,
};

function reversalPostings(
  { date, trade, lots, out_holding, taken_back }: Reversal,
  decision: Decision<ReversalEvent>,
): Posting[] {
  const {
    tradeType,
    debits: [out],
    credit,
    completed,
  } = tradeIn(trade.events) as Trade;
  const sold = tradeType === 'convert' ? 'convert_out' : 'redeem';
  const returned = lots.map(({ lot, qty, amount, fee, forced, ...redemption }, index): LotChange => ({
    lot,
    date,
    qty,
    cost: index === 0 ? trade.cost_removed : '0.00',
    payment: {
      cash: negated(amount),
      fee: negated(fee),
      redemption: { ...redemption, fee_to_fund: negated(redemption.fee_to_fund) },
      reverses: forced ? 'forced_redeem' : sold,
      tradeDate: out?.trade_date,
    },
  }));
  const postings =
    out && out_holding
      ? postingsFor(decision, { kind: 'reversal', ...placeOf(out), holding: out_holding }, returned)
      : [];
  if (!credit || !taken_back) return postings;
  const [reverses, fee] = creditFeeOf(completed);
  const { lot, cost_amount, holding } = taken_back;
  const payment = {
    cash: credit.net_amount,
    fee: negated(fee),
    roundingDiff: negated(credit.rounding_diff),
    reverses,
    tradeDate: credit.trade_date,
  };
  const change = { lot, date, qty: negated(credit.qty), cost: negated(cost_amount), payment };
  return postings.concat(postingsFor(decision, { kind: 'reversal', ...placeOf(credit), holding }, [change]));
}
