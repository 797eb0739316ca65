import type { Posting } from '../../../domain/account/postings.js';
import { Failure } from '../../../messages/failure.js';
import { cents, printed, type Balance, type Held } from './whole-numbers.js';
import { say } from './wording.js';

/** What a trade did, so that its reversal can be seen to undo exactly that. */
export class ReversibleTrade {
  /** By lot and figure: what the trade moved, and its reversal has not moved back. */
  readonly #moved = new Map<string, bigint>();
  /** By fund: what the trade added to the holding's cost. */
  readonly #costs = new Map<string, bigint>();

  /** Takes each posting of the trade and then of its reversal, with the holding as it was before the event. */
  add(posting: Posting, before: Held, balance: Balance): void {
    const { kind, productId, lot, qty, payment, holding, isLast } = posting;
    if (kind === 'redating') return;
    const figures = {
      qty,
      cash: payment?.cash,
      fee: payment?.fee,
      fee_to_fund: payment?.redemption?.fee_to_fund,
    };
    for (const [name, figure = '0.00'] of Object.entries(figures)) {
      const field = `${payment?.reverses ?? kind}.lot(${lot?.lot_id}).${name}`;
      this.#moved.set(field, (this.#moved.get(field) ?? 0n) + cents(figure));
    }
    if (!isLast) return;
    const added = this.#costs.get(productId) ?? 0n;
    if (kind !== 'reversal')
      return void this.#costs.set(productId, added + cents(holding.cost_amount) - before.cost);
    // Sales since the trade may have left less cost than it added, and an empty holding has none.
    const cost = holding.qty === '0.00' || before.cost < added ? 0n : before.cost - added;
    balance(`TradeReversed.holding(${productId}).cost_amount`, holding.cost_amount, cost);
  }

  /** After the reversal's last posting. */
  checkUndone(): void {
    for (const [field, left] of this.#moved)
      if (left !== 0n) throw new Failure(say.notUndone({ left: printed(left), field }));
  }
}
