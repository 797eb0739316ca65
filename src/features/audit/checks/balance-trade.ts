import type { Debit, SubscribeCompletion } from '../../../domain/kinds/trade/events.js';
import type { Trade } from '../../../domain/kinds/trade/group.js';
import { Failure } from '../../../messages/failure.js';
import { cents, checkSharesBought, times, type Balance } from './whole-numbers.js';
import { say } from './wording.js';

/** What was paid or sold, less the fees and with any income, is what bought shares. */
export function balanceTrade(trade: Trade, balance: Balance): void {
  const { debits, credit, completed, placement, deferral } = trade;
  const [out] = debits;
  for (const debit of debits) balanceDebit(debit, balance);
  if (deferral?.order.request.trade_type === 'redeem' && completed?.type === 'RedeemCompleted') {
    const rest = cents(completed.data.requested_qty) - cents(out?.qty);
    balance('RedemptionDeferred.order.request.qty', deferral.order.request.qty ?? '', rest);
  }
  if (!credit) return;
  const paid = placement.request.trade_type === 'subscribe' ? placement.request.amount : out?.net_amount;
  const isConverted = completed?.type === 'ConvertCompleted';
  const fee = isConverted ? completed.data.diff_fee : (completed?.data as SubscribeCompletion).subscribe_fee;
  const income = cents(out?.income?.paid ?? '0.00');
  balance('LotCredited.net_amount', credit.net_amount, cents(paid) - cents(fee) + income);
  checkSharesBought(credit.net_amount, credit.qty, credit.nav);
}

function balanceDebit(debit: Debit, balance: Balance): void {
  let [qty, amount, fee] = [0n, 0n, 0n];
  debit.lots.forEach((line, index) => {
    const taken = cents(line.qty);
    balance(`LotsDebited.lots[${index}].amount`, line.amount, times(taken, debit.nav, 'half_up'));
    qty += taken;
    amount += cents(line.amount);
    fee += cents(line.fee);
  });
  balance('LotsDebited.qty', debit.qty, qty);
  balance('LotsDebited.amount', debit.amount, amount);
  balance('LotsDebited.redeem_fee', debit.redeem_fee, fee);
  balance('LotsDebited.net_amount', debit.net_amount, amount - fee);
  if (debit.income && amount - fee + cents(debit.income.paid) < 0n)
    throw new Failure(say.incomeTakesTooMuch({ income: debit.income.paid, net: debit.net_amount }));
}
