import { isDeepStrictEqual } from 'node:util';
import { spell, sum, units } from './arithmetic.js';
import { dateOf, timeOn } from './calendar.js';
import { isExBlocked } from './entitlement.js';
import { withFreezes } from './freezes.js';
import { balanceOf, costOf, credit, debit, notBeforeItsLot, takesFrom, timingOn } from './lots.js';
import { isRunPast, type Market } from './market.js';
import { unlockDateOf } from './pricing.js';
import { free, freezesInForce, held, openLots, reserved, unreservedLots } from './shares.js';
import { nameOf, refuse, thoseThatApply } from './state.js';
import type { Account, Debited, Transfer, Verdict } from './state.js';
import type { Fund } from './terms.js';

export const transferIdOf = (sender: string, transfer: Pick<Transfer, 'key' | 'distributor'>) =>
  `${sender}/${nameOf(transfer)}`;

const figuresOf = ({ day, cost }: Debited) => ({ date: dateOf(day), cost_amount: spell(cost) });

function answerOf(debited: Debited) {
  const lots = debited.takes.map(({ lot, qty }) => ({
    lot_id: lot.id,
    confirmed_at: dateOf(lot.day),
    qty: spell(qty),
    unlocks_on: unlockDateOf(lot),
  }));
  return { ...figuresOf(debited), qty: debited.transfer.qty, lots };
}

/** Why the receiver could not take the shares now. It is asked before the debit, and never again. */
export function receiverRefusals(receiver: Account, market: Market, { fund, toDistributor }: Transfer) {
  return thoseThatApply({
    ACCOUNT_CLOSED: receiver.status === 'closed',
    STATE_CONFLICT: !market.distributors[toDistributor]!.active || isExBlocked(receiver, market, fund),
  });
}

/** The debit. */
export function send(account: Account, market: Market, transfer: Transfer): Verdict {
  const id = transferIdOf(account.customer, transfer);
  const known = account.debited.find((each) => each.id === id);
  if (known)
    return isDeepStrictEqual(known.transfer, transfer)
      ? { answer: answerOf(known) }
      : refuse('IDEMPOTENCY_KEY_REUSED');
  const { fund, reason } = transfer;
  const [day, qty] = [account.today, units(transfer.qty)];
  const freeze = freezesInForce(account, transfer).find(({ name }) => name === transfer.freeze);
  const refusals = thoseThatApply({
    ACCOUNT_CLOSED: account.status === 'closed',
    ACCOUNT_FROZEN: account.status === 'frozen' && reason !== 'court' && reason !== 'inheritance',
    STATE_CONFLICT: isExBlocked(account, market, fund) || (transfer.freeze && !freeze),
    FREEZE_NOT_FOUND: transfer.freeze && !account.freezes.some(({ name }) => name === transfer.freeze),
    CLOCK_BEHIND: isRunPast(market, fund, day),
    INSUFFICIENT_SHARES: qty > (freeze?.qty ?? free(account, transfer)),
  });
  if (refusals.length > 0) return { refusals };

  // A freeze that overrode orders holds shares that they reserve too. The oldest stay for them.
  const rest = held(account, transfer) - qty;
  const takes =
    reserved(account, transfer) > rest
      ? takesFrom(openLots(account, transfer), qty, rest)
      : takesFrom(unreservedLots(account, transfer), qty);
  const after = withFreezes(
    debit(account, transfer, takes, day),
    freeze ? [{ name: freeze.name, qty: freeze.qty - qty }] : [],
  );
  const cost = costOf(account, transfer) - costOf(after, transfer);
  const debited = { id, transfer, day, cost, takes, hasArrived: false };
  return {
    answer: answerOf(debited),
    event: { ...figuresOf(debited), holding: balanceOf(after, transfer) },
    next: { ...after, debited: [...account.debited, debited] },
  };
}

/** The credit, which is never refused. */
export function receive(account: Account, debited: Debited): Verdict {
  const { id, transfer, day, takes } = debited;
  if (account.received.includes(id)) return {};
  const holding = { fund: transfer.fund, distributor: transfer.toDistributor };
  const after = takes.reduce((before, { lot, qty }, index) => {
    const timing = notBeforeItsLot(timingOn(day), lot);
    const cost = index === 0 ? debited.cost : 0n;
    return credit(before, holding, {
      qty,
      cost,
      day,
      confirmedOn: lot.day,
      unlocksOn: lot.unlocksOn,
      timing,
    });
  }, account);
  const lots = after.lots.slice(account.lots.length).map((lot) => ({
    qty: spell(lot.left),
    lot: { lot_id: lot.id, confirmed_at: dateOf(lot.day), unlocks_on: unlockDateOf(lot) },
  }));
  const status = account.status === 'closed' ? 'active' : account.status;
  return {
    event: { ...figuresOf(debited), lots, holding: balanceOf(after, holding) },
    next: {
      ...after,
      status,
      dealtAt: Math.max(account.dealtAt, timeOn(day, 0)),
      received: [...account.received, id],
    },
  };
}

export function noteArrival(account: Account, { id }: Debited): Verdict {
  const own = account.debited.find((each) => each.id === id);
  if (!own || own.hasArrived) return {};
  const debited = account.debited.map((each) => (each === own ? { ...own, hasArrived: true } : each));
  return { event: figuresOf(own), next: { ...account, debited } };
}

/** The transfers whose shares are in no holding. */
export function inTransit(accounts: readonly Account[]) {
  return accounts
    .flatMap(({ debited }) => debited)
    .filter(({ id }) => !accounts.some(({ received }) => received.includes(id)));
}

/** Those that had left by the end of that day. */
export function sharesInTransit(accounts: readonly Account[], fund: Fund, through = Infinity) {
  return sum(
    inTransit(accounts).map(({ transfer, day }) =>
      transfer.fund === fund && day <= through ? units(transfer.qty) : 0n,
    ),
  );
}
