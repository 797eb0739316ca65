import type { Carry } from '../../../domain/kinds/carry/events.js';
import type { Dividend } from '../../../domain/kinds/dividend/events.js';
import type { AccountEvent } from '../../../domain/kinds/registry.js';
import type { Split } from '../../../domain/kinds/split/events.js';
import type { TransferSide } from '../../../domain/kinds/transfer/events.js';
import { Failure } from '../../../messages/failure.js';
import {
  cents,
  checkSharesBought,
  costLeft,
  times,
  totalQty,
  type Balance,
  type Held,
} from './whole-numbers.js';
import { say } from './wording.js';

/** A dividend, a split, a carry or one side of a transfer, against its holding as it was before. */
export function balanceMovement({ type, data }: AccountEvent, before: Held, report: Balance): void {
  const balance: Balance = (field, recorded, expected) => report(`${type}.${field}`, recorded, expected);
  if (type === 'DividendPaid') balanceDividend(data, before, balance);
  else if (type === 'SharesSplit') balanceSplit(data, before, balance);
  else if (type === 'IncomeCarried') balanceCarry(data, before, balance);
  else if (type === 'SharesTransferredOut') balanceSending(data, before, balance);
  else if (type === 'SharesTransferredIn') {
    balance('request.qty', data.request.qty, totalQty(data.lots));
    balance('holding.cost_amount', data.holding.cost_amount, before.cost + cents(data.cost_amount));
  }
}

function balanceDividend(dividend: Dividend, before: Held, balance: Balance): void {
  const { amount, entitled_qty, per_share, reinvested_amount, lot, freezes } = dividend;
  const reinvested = cents(reinvested_amount);
  balance('amount', amount, times(cents(entitled_qty), per_share, 'half_up'));
  balance('cash_paid', dividend.cash_paid, cents(amount) - reinvested);
  balance('holding.cost_amount', dividend.holding.cost_amount, before.cost + reinvested);
  if (lot) checkSharesBought(reinvested_amount, lot.qty, dividend.nav);
  else balance('reinvested_amount', reinvested_amount, 0n);
  const frozen = freezes.reduce((total, each) => total + cents(each.qty) - cents(each.previous_qty), 0n);
  if (frozen > cents(lot?.qty ?? '0.00')) throw new Failure(say.freezesGain());
}

function balanceSplit(split: Split, before: Held, balance: Balance): void {
  const { new_qty, lots, holding } = split;
  const entitled = cents(split.entitled_qty);
  balance('new_qty', new_qty, times(entitled, split.ratio, split.share_rounding));
  const change = totalQty(lots);
  // A reverse split that was declared late can take only what is left of the entitled lots.
  const isShort = lots.every(({ lot }) => lot.remain_qty === '0.00') && change > cents(new_qty) - entitled;
  if (!isShort) balance('new_qty', new_qty, entitled + change);
  balance('holding.cost_amount', holding.cost_amount, holding.qty === '0.00' ? 0n : before.cost);
}

function balanceCarry(carry: Carry, before: Held, balance: Balance): void {
  const qty = totalQty(carry.lots);
  balance('qty', carry.qty, qty);
  balance('income', carry.income, qty + cents(carry.cash_paid) + cents(carry.unpaid_income));
  const cost = qty < 0n ? costLeft(before, -qty) : before.cost + qty;
  balance('holding.cost_amount', carry.holding.cost_amount, cost);
}

function balanceSending(sent: TransferSide, before: Held, balance: Balance): void {
  const qty = totalQty(sent.lots);
  const left = costLeft(before, qty);
  balance('request.qty', sent.request.qty, qty);
  balance('cost_amount', sent.cost_amount, before.cost - left);
  balance('holding.cost_amount', sent.holding.cost_amount, left);
}
