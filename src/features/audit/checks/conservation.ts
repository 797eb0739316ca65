import type { Posting } from '../../../domain/account/postings.js';
import { messageOf } from '../../../domain/errors.js';
import { postingsOf, type AccountDecision } from '../../../domain/kinds/registry.js';
import type { Credit, Debit, SubscribeCompletion } from '../../../domain/kinds/trade/events.js';
import { tradeIn } from '../../../domain/kinds/trade/group.js';
import type { Findings } from '../findings.js';

// Whole cents in BigInt, and nothing of the pricing code: a fault there cannot hide itself here.

/** A NAV has 4 places, so shares times NAV comes in 10,000ths of a cent. */
const NAV_UNITS = 10_000n;

type Balance = (field: string, recorded: string, expected: bigint) => void;

/** Checks that one account's shares and money come from somewhere and go somewhere. */
export class Conservation {
  readonly #lots = new Map<string, bigint>();
  readonly #holdings = new Map<string, bigint>();

  constructor(private readonly findings: Findings) {}

  check(decision: AccountDecision): void {
    const balance: Balance = (field, recorded, expected) => {
      if (units(recorded, 2) === expected) return;
      const total = printed(expected);
      const message = `is ${recorded}, but the figures around it add up to ${total}`;
      this.findings.report('conservation', decision, { field, recorded, expected: total, message });
    };
    try {
      for (const event of decision.events) this.#post(event.type, postingsOf(decision, [event]), balance);
      balanceMoney(decision, balance);
    } catch (error) {
      const message = `do not add up. ${messageOf(error)}`;
      this.findings.report('conservation', decision, { field: 'figures', message });
    }
  }

  #post(type: string, postings: readonly Posting[], balance: Balance): void {
    for (const { productId, distributorId, lot, qty, holding, isLast } of postings) {
      const moved = units(qty, 2);
      if (!lot) continue;
      const left = units(lot.remain_qty, 2);
      const before = this.#lots.get(lot.lot_id) ?? 0n;
      balance(`${type}.lot(${lot.lot_id}).remain_qty`, lot.remain_qty, before + moved);
      if (left < 0n) throw new Error(`Lot ${lot.lot_id} is overdrawn.`);
      if (left === 0n) this.#lots.delete(lot.lot_id);
      else this.#lots.set(lot.lot_id, left);
      const follow = (key: string, field: string, recorded: string): void => {
        const held = (this.#holdings.get(key) ?? 0n) + moved;
        if (isLast) balance(field, recorded, held);
        this.#holdings.set(key, isLast ? units(recorded, 2) : held);
      };
      follow(`${productId} ${distributorId}`, `${type}.holding.qty`, holding.qty);
      if (holding.total) follow(productId, `${type}.holding.total.qty`, holding.total.qty);
      else this.#holdings.set(productId, (this.#holdings.get(productId) ?? 0n) + moved);
    }
  }
}

function balanceMoney({ events }: AccountDecision, balance: Balance): void {
  const { debits = [], credit, completed, placement, deferral } = tradeIn(events) ?? {};
  for (const debit of debits) balanceDebit(debit, balance);
  if (deferral?.order.request.trade_type === 'redeem' && completed?.type === 'RedeemCompleted') {
    const rest = units(completed.data.requested_qty, 2) - units(debits[0]?.qty, 2);
    balance('RedemptionDeferred.order.request.qty', deferral.order.request.qty ?? '', rest);
  }
  if (!credit) return;
  const paid =
    placement?.request.trade_type === 'subscribe' ? placement.request.amount : debits[0]?.net_amount;
  const isConverted = completed?.type === 'ConvertCompleted';
  const fee = isConverted ? completed.data.diff_fee : (completed?.data as SubscribeCompletion).subscribe_fee;
  balance('LotCredited.net_amount', credit.net_amount, units(paid, 2) - units(fee, 2));
  checkSharesBought(credit);
}

function balanceDebit(debit: Debit, balance: Balance): void {
  const nav = units(debit.nav, 4);
  let [qty, amount, fee] = [0n, 0n, 0n];
  debit.lots.forEach((line, index) => {
    const taken = units(line.qty, 2);
    balance(`LotsDebited.lots[${index}].amount`, line.amount, (taken * nav + NAV_UNITS / 2n) / NAV_UNITS);
    qty += taken;
    amount += units(line.amount, 2);
    fee += units(line.fee, 2);
  });
  balance('LotsDebited.qty', debit.qty, qty);
  balance('LotsDebited.amount', debit.amount, amount);
  balance('LotsDebited.redeem_fee', debit.redeem_fee, fee);
  balance('LotsDebited.net_amount', debit.net_amount, amount - fee);
}

/** However the fund rounds, the shares are worth the money to within a hundredth of a share. */
function checkSharesBought({ qty, nav, net_amount }: Credit): void {
  const price = units(nav, 4);
  const gap = units(net_amount, 2) * NAV_UNITS - units(qty, 2) * price;
  if (gap >= price || -gap >= price) throw new Error(`${net_amount} does not buy ${qty} shares at ${nav}.`);
}

function units(figure: string | undefined, places: number): bigint {
  if (figure?.at(-places - 1) !== '.') throw new Error(`${figure} is not a figure with ${places} places.`);
  return BigInt(figure.replace('.', ''));
}

function printed(cents: bigint): string {
  const digits = String(cents < 0n ? -cents : cents).padStart(3, '0');
  return `${cents < 0n ? '-' : ''}${digits.slice(0, -2)}.${digits.slice(-2)}`;
}
