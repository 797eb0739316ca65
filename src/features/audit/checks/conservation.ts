import type { Account } from '../../../domain/account/account.js';
import { oldestFirst } from '../../../domain/account/lots.js';
import type { Posting } from '../../../domain/account/postings.js';
import { postingsOf, type AccountDecision, type AccountEvent } from '../../../domain/kinds/registry.js';
import { tradeIn } from '../../../domain/kinds/trade/group.js';
import { Failure, reasonOf } from '../../../messages/failure.js';
import type { Findings } from '../findings.js';
import { balanceMovement } from './balance-movements.js';
import { balanceTrade } from './balance-trade.js';
import { ReversibleTrade } from './reversible-trade.js';
import { cents, printed, type Balance, type Held } from './whole-numbers.js';
import { say } from './wording.js';

const NOTHING: Held = { qty: 0n, cost: 0n };

/** Checks that one account's shares and money come from somewhere and go somewhere. */
export class Conservation {
  readonly #lots = new Map<string, bigint>();
  /** By fund and distributor, as the last whole movement left them. */
  readonly #holdings = new Map<string, Held>();
  /** By fund. */
  readonly #totals = new Map<string, bigint>();
  readonly #reversible = new Map<string, ReversibleTrade>();

  constructor(
    private readonly findings: Findings,
    /** The groups that have a reversal. Only their trades are kept. */
    private readonly reversed: ReadonlySet<string>,
  ) {}

  /** Goes on from an account whose earlier decisions are taken on trust. */
  resumeFrom({ portfolio }: Account): void {
    for (const figures of [this.#lots, this.#holdings, this.#totals]) figures.clear();
    for (const position of portfolio.positions.values()) {
      const { productId, distributorId, holding } = position;
      for (const { lot_id, remain_qty } of oldestFirst(position)) this.#lots.set(lot_id, cents(remain_qty));
      const held = { qty: cents(holding.qty), cost: cents(holding.cost_amount) };
      this.#holdings.set(`${productId} ${distributorId}`, held);
      this.#totals.set(productId, (this.#totals.get(productId) ?? 0n) + held.qty);
    }
  }

  check(decision: AccountDecision): void {
    const balance: Balance = (field, recorded, expected) => {
      if (cents(recorded) === expected) return;
      const total = printed(expected);
      const message = say.unbalanced({ recorded, total });
      this.findings.report('conservation', decision, { field, recorded, expected: total, message });
    };
    try {
      const reversible = this.#reversibleTrade(decision.groupId);
      for (const event of decision.events)
        this.#post(event, postingsOf(decision, [event]), reversible, balance);
      const trade = tradeIn(decision.events);
      if (trade?.reversal) reversible?.checkUndone();
      else if (trade) balanceTrade(trade, balance);
    } catch (error) {
      const message = say.doNotAddUp({ cause: reasonOf(error) });
      this.findings.report('conservation', decision, { field: 'figures', message });
    }
  }

  #reversibleTrade(groupId: string): ReversibleTrade | undefined {
    if (this.reversed.has(groupId) && !this.#reversible.has(groupId))
      this.#reversible.set(groupId, new ReversibleTrade());
    return this.#reversible.get(groupId);
  }

  #post(
    event: AccountEvent,
    postings: readonly Posting[],
    reversible: ReversibleTrade | undefined,
    balance: Balance,
  ): void {
    const { type } = event;
    let moved = 0n;
    let before: Held | undefined;
    for (const posting of postings) {
      const { productId, distributorId, holding } = posting;
      const key = `${productId} ${distributorId}`;
      before = this.#holdings.get(key) ?? NOTHING;
      moved += this.#postToLot(type, posting, balance);
      reversible?.add(posting, before, balance);
      if (!posting.isLast) continue;
      balance(`${type}.holding.qty`, holding.qty, before.qty + moved);
      this.#holdings.set(key, { qty: cents(holding.qty), cost: cents(holding.cost_amount) });
      const total = (this.#totals.get(productId) ?? 0n) + moved;
      if (holding.total) balance(`${type}.holding.total.qty`, holding.total.qty, total);
      this.#totals.set(productId, holding.total ? cents(holding.total.qty) : total);
      moved = 0n;
    }
    if (before) balanceMovement(event, before, balance);
  }

  /** Gives the shares that moved. */
  #postToLot(type: string, { lot, qty }: Posting, balance: Balance): bigint {
    const moved = cents(qty);
    if (!lot) return moved;
    const left = cents(lot.remain_qty);
    balance(
      `${type}.lot(${lot.lot_id}).remain_qty`,
      lot.remain_qty,
      (this.#lots.get(lot.lot_id) ?? 0n) + moved,
    );
    if (left < 0n) throw new Failure(say.overdrawn({ lot_id: lot.lot_id }));
    if (left === 0n) this.#lots.delete(lot.lot_id);
    else this.#lots.set(lot.lot_id, left);
    return moved;
  }
}
