import type { Message } from '../../../messages/message.js';
import { positionAt, type Account } from '../../account/account.js';
import { checkNoActionDue } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { freeQty, openLot } from '../../account/free-shares.js';
import { positionOn } from '../../account/freezes.js';
import { oldestFirst } from '../../account/lots.js';
import { placeOf } from '../../account/place.js';
import { checkNotClosed } from '../../account/status.js';
import { withTotal } from '../../account/total.js';
import { checkClockNotBeforeRun } from '../../catalog/actions.js';
import { productOf } from '../../catalog/catalog.js';
import { accruesIncome } from '../../catalog/income.js';
import { dateOf, type IsoDate } from '../../dates.js';
import { centsOf, decimal, moneyText, smaller, sum, ZERO } from '../../decimal.js';
import type { AnyEvent, Decision } from '../../decision.js';
import { LedgerError } from '../../errors.js';
import { holdingAfterCredit, valuedHolding, type Valuation } from '../../pricing/holding.js';
import { withRemainder } from '../../pricing/redemption.js';
import { legsOf } from '../../risk/legs.js';
import type { Credit, Debit, TradeEvent, TradeLeg } from '../trade/events.js';
import { tradeIn, type Trade } from '../trade/group.js';
import type { Reversal, ReversalEvent, SettledTrade } from './events.js';
import { say } from './wording.js';

/** `before` is the account as the decision met it. */
export function settledBy(
  before: Account,
  { at, revision, events }: Decision<AnyEvent>,
): SettledTrade | undefined {
  const { completed, debits = [] } = tradeIn(events) ?? {};
  if (!completed) return undefined;
  const last = debits.at(-1);
  const cost = last
    ? decimal(positionAt(before, placeOf(last))?.holding.cost_amount ?? '0').minus(last.holding.cost_amount)
    : ZERO;
  const own = events.filter(({ type }) => !type.startsWith('Risk')) as TradeEvent[];
  return { at, revision, events: own, cost_removed: moneyText(cost) };
}

/** No events means that it is reversed already. */
export function reverseTrade(
  account: Account,
  settled: SettledTrade,
  reason: string,
  context: Context,
): ReversalEvent[] {
  if (account.records.reversed.has(context.groupId)) return [];
  checkNotClosed(account);
  const date = dateOf(context.now);
  const trade = tradeIn(settled.events) as Trade;
  checkNothingRestsOnIt(account, trade, date, context);
  const valuationOf = ({ product_id }: TradeLeg): Valuation =>
    productOf(context.catalog, product_id).latestNav ?? { nav_date: date };
  const { debits, credit } = trade;
  const [out] = debits;
  const holding =
    out &&
    holdingAfterCredit(
      positionAt(account, placeOf(out))?.holding,
      centsOf(sum(debits.map(({ qty }) => qty))),
      centsOf(settled.cost_removed),
      valuationOf(out),
    );
  const events = settled.events.map((event): TradeEvent =>
    event.type === 'LotsDebited' ? { ...event, data: { ...event.data, lots: [] } } : event,
  );
  const data = {
    reason,
    date,
    trade: { ...settled, events },
    lots: returnedLots(account, debits, date),
    out_holding: out && holding ? withTotal(account, placeOf(out), holding, valuationOf(out)) : null,
    taken_back: credit ? takenBack(account, credit, date, valuationOf(credit)) : null,
  };
  return [{ type: 'TradeReversed', data }];
}

function checkNothingRestsOnIt(
  account: Account,
  trade: Trade,
  today: IsoDate,
  { catalog, groupId }: Context,
): void {
  const other = trade.deferral?.deferred_to ?? trade.order?.deferred_from;
  if (other) throw cannot(say.deferred({ group_id: other }));
  for (const { adjustment_id, group_id } of account.records.adjustments.values())
    if (group_id === groupId) throw cannot(say.adjusted({ adjustment_id }));
  for (const { product_id, nav_date } of legsOf(trade)) {
    const product = productOf(catalog, product_id);
    if (accruesIncome(product)) throw cannot(say.accruesIncome({ product_id }));
    checkClockNotBeforeRun(product, today);
    const action = product.actions.find(({ ex_date }) => nav_date < ex_date && ex_date <= today);
    if (action) throw cannot(say.wentEx({ product_id, date: action.ex_date }));
    checkNoActionDue(account, catalog, product_id, today);
  }
}

/** Shares that were away on an earlier day come back today, and nothing dated earlier can use their lot. */
function returnedLots(account: Account, debits: readonly Debit[], date: IsoDate): Reversal['lots'] {
  const position = debits[0] && positionAt(account, placeOf(debits[0]));
  const wasAway = debits.some(({ trade_date }) => trade_date < date);
  if (wasAway && position?.orders.some(({ trade_date }) => trade_date < date))
    throw cannot(say.earlierOrder());
  const open = new Map(Array.from(position ? oldestFirst(position) : [], (lot) => [lot.lot_id, lot]));
  return debits.flatMap(({ lots, forced }) =>
    lots.map((taken) => {
      const arrived = taken.lot.confirmed_at < date ? { arrived_on: date } : {};
      const before = open.get(taken.lot.lot_id) ?? { ...withRemainder(taken.lot, ZERO), ...arrived };
      const remain = decimal(before.remain_qty).plus(taken.qty);
      const lot = { ...withRemainder(before, remain), ...(wasAway && arrived) };
      open.set(lot.lot_id, lot);
      return { ...taken, lot, forced };
    }),
  );
}

function takenBack(
  account: Account,
  credit: Credit,
  date: IsoDate,
  valuation: Valuation,
): Reversal['taken_back'] {
  const position = positionOn(account, placeOf(credit), date);
  const found = position && openLot(position, credit.lot.lot_id);
  if (!position || found?.lot.remain_qty !== credit.qty) throw cannot(say.used());
  if (found.free.lt(credit.qty) || freeQty(position).lt(credit.qty)) throw cannot(say.claimed());
  const left = decimal(position.holding.qty).minus(credit.qty);
  const held = decimal(position.holding.cost_amount);
  const cost = left.isZero() ? held : smaller(held, decimal(credit.net_amount));
  const holding = withTotal(account, position, valuedHolding(left, held.minus(cost), valuation), valuation);
  return { lot: withRemainder(found.lot, ZERO), cost_amount: moneyText(cost), holding };
}

function cannot(why: Message): LedgerError {
  return new LedgerError('STATE_CONFLICT', say.refused({ why }));
}
