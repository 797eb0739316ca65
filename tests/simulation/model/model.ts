import { isDeepStrictEqual } from 'node:util';
import { cutOff, dateOf, dayAt, HOUR, least, ONE, spell, tradingDayFrom, units } from './arithmetic.js';
import { price } from './pricing.js';
import { free, frozen, held, pendingOrders, reserved, termsOf } from './state.js';
import type { Account, Group, Market, Trade } from './state.js';
import { FUND_IDS, FUNDS, type Fund } from './terms.js';

export type Command =
  | { readonly type: 'trade'; readonly trade: Trade }
  | { readonly type: 'cancel' | 'confirm' | 'expire' | 'read group' | 'release'; readonly key: string }
  | { readonly type: 'freeze'; readonly key: string; readonly fund: Fund; readonly qty: string }
  | { readonly type: 'read holdings' };

/** Without `next`, nothing is stored. */
export interface Verdict {
  readonly refusal?: string;
  readonly answer?: object;
  readonly next?: Account;
}

/** What a ledger with one thread and no faults would do. It shares no code with the real one. */
export function model(account: Account, market: Market, command: Command, now: number): Verdict {
  switch (command.type) {
    case 'trade':
      return place(account, market, command.trade, now);
    case 'freeze':
      return freeze(account, command.key, command.fund, command.qty);
    case 'release':
      return release(account, command.key);
    case 'read holdings':
      return { answer: holdings(account) };
  }
  const group = account.groups.get(command.key);
  if (!group) return { refusal: 'GROUP_NOT_FOUND' };
  const { status } = group.result;
  if (command.type === 'read group' || (command.type === 'cancel' && status === 'cancelled'))
    return { answer: group.result };
  if (status !== 'pending') return { refusal: 'STATE_CONFLICT' };
  if (command.type === 'confirm') return confirm(account, market, group);
  const isAllowed =
    command.type === 'cancel'
      ? isOpen(market, group.trade, group.day, now)
      : tradingDayFrom(group.day + 1) < dayAt(now - 24 * HOUR);
  const ending = command.type === 'cancel' ? 'cancelled' : 'expired';
  return isAllowed ? record(account, group.trade, group.day, ending) : { refusal: 'STATE_CONFLICT' };
}

function fundsOf({ from, into }: Trade) {
  return [from, into].filter((fund) => fund !== undefined);
}

function isOpen(market: Market, trade: Trade, day: number, now: number) {
  return now < cutOff(day) && fundsOf(trade).every((fund) => market.latest[fund].day < day);
}

function record(account: Account, trade: Trade, day: number, status: string, figures = {}): Verdict {
  const result = { status, trade_date: dateOf(day), ...figures };
  const groups = new Map(account.groups).set(trade.key, { trade, day, result });
  return { answer: result, next: { ...account, groups } };
}

function place(account: Account, market: Market, trade: Trade, now: number): Verdict {
  const known = account.groups.get(trade.key);
  if (known)
    return isDeepStrictEqual(known.trade, trade)
      ? { answer: known.result }
      : { refusal: 'IDEMPOTENCY_KEY_REUSED' };
  if (trade.into && termsOf(market, trade.into).isSuspended) return { refusal: 'PRODUCT_NOT_SUBSCRIBABLE' };
  const verdict = (trade.dealing === 'order' ? order : tradeNow)(account, market, trade, now);
  const isUnsuitable = trade.into && FUNDS[trade.into].risk > account.rating;
  return isUnsuitable && !verdict.refusal ? { refusal: 'SUITABILITY_BLOCKED' } : verdict;
}

function order(account: Account, market: Market, trade: Trade, now: number): Verdict {
  let day = tradingDayFrom(dayAt(now));
  while (!isOpen(market, trade, day, now)) day = tradingDayFrom(day + 1);
  if (trade.from && units(trade.size) > free(account, trade.from, day))
    return { refusal: 'INSUFFICIENT_SHARES' };
  return record(account, trade, day, 'pending');
}

function tradeNow(account: Account, market: Market, trade: Trade, now: number): Verdict {
  const day = dayAt(now);
  const size = units(trade.size);
  if (trade.from && size > free(account, trade.from)) return { refusal: 'INSUFFICIENT_SHARES' };
  // A clock that is behind the latest NAV gets no price at all, not an older one.
  if (fundsOf(trade).some((fund) => market.latest[fund].day > day)) return { refusal: 'NAV_NOT_READY' };
  const priced = price(account, trade, {
    size,
    navOf: (fund) => market.latest[fund].nav,
    navDayOf: (fund) => market.latest[fund].day,
    rateOf: (fund) => termsOf(market, fund).rate,
    passOver: trade.from ? reserved(account, trade.from) : 0n,
    heldUntil: day,
    confirmedOn: day + 1,
  });
  return priced
    ? record(priced.account, trade, day, 'completed', priced.figures)
    : { refusal: 'BELOW_MIN_QTY' };
}

function confirm(account: Account, market: Market, group: Group): Verdict {
  const { trade, day } = group;
  const { from } = trade;
  const fixingOf = (fund: Fund) => market.fixed[`${fund} ${day}`]!;
  const rivals = pendingOrders(account).filter((other) => other.trade.from === from);
  if (from && rivals.sort((a, b) => a.day - b.day)[0] !== group) return { refusal: 'STATE_CONFLICT' };
  if (!fundsOf(trade).every(fixingOf)) return { refusal: 'NAV_NOT_READY' };
  const asked = units(trade.size);
  const fail = (error_code: string) => record(account, trade, day, 'failed', { error_code });
  if (trade.into && fixingOf(trade.into).terms.isSuspended) return fail('PRODUCT_NOT_SUBSCRIBABLE');
  if (from && asked > least(free(account, from) + asked, held(account, from, day)))
    return fail('INSUFFICIENT_SHARES');
  const confirmedOn = tradingDayFrom(day + 1);
  const priced = price(account, trade, {
    size: from ? (asked * fixingOf(from).ratio) / ONE : asked,
    navOf: (fund) => fixingOf(fund).nav,
    navDayOf: () => day,
    rateOf: (fund) => fixingOf(fund).terms.rate,
    passOver: 0n,
    heldUntil: confirmedOn,
    confirmedOn,
  });
  return priced ? record(priced.account, trade, day, 'completed', priced.figures) : fail('BELOW_MIN_QTY');
}

function freeze(account: Account, key: string, fund: Fund, qty: string): Verdict {
  const answer = { client_request_id: key, product_id: fund, qty };
  if (account.freezes.some((each) => each.key === key)) return { answer };
  if (units(qty) > free(account, fund)) return { refusal: 'INSUFFICIENT_SHARES' };
  const freezes = [...account.freezes, { key, fund, qty: units(qty), released: false }];
  return { answer, next: { ...account, freezes } };
}

function release(account: Account, key: string): Verdict {
  const found = account.freezes.find((each) => each.key === key);
  if (!found) return { refusal: 'FREEZE_NOT_FOUND' };
  const freezes = account.freezes.map((each) => (each === found ? { ...each, released: true } : each));
  return { answer: { client_request_id: key }, next: found.released ? undefined : { ...account, freezes } };
}

function holdings(account: Account) {
  return FUND_IDS.filter((fund) => held(account, fund) > 0n).map((fund) => ({
    product_id: fund,
    qty: spell(held(account, fund)),
    free_qty: spell(free(account, fund)),
    reserved_qty: spell(reserved(account, fund)),
    frozen_qty: spell(frozen(account, fund)),
    cost_amount: spell(account.costs[fund]!),
  }));
}
