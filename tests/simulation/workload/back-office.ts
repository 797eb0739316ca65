import type { Holding, Status, Transfer } from '../model/state.js';
import { CUSTOMERS, DISTRIBUTORS, NEWCOMER } from '../model/terms.js';
import type { World } from '../world/world.js';
import { isDefinite, type History } from './history.js';
import { transferInput } from './requests.js';

/** A freeze that a client was answered about. */
export interface KnownFreeze extends Holding {
  readonly customer: string;
  readonly name: string;
  readonly qty: string;
  readonly freezeId: string;
}

/** Transfers, reversals and changes to accounts. */
export function createBackOffice({ random, scheduler }: World, { attempt, insist }: History) {
  const sent: (() => Promise<unknown>)[] = [];
  const other = (all: object, own: string) => random.pick(Object.keys(all).filter((each) => each !== own));

  function newTransfer(
    customer: string,
    { fund, distributor }: Holding,
    qty: string,
    freeze?: KnownFreeze,
  ): Transfer {
    const reason = freeze ? 'court' : random.pick(['inheritance', 'gift', 'court', 'custody'] as const);
    return {
      key: `transfer-${random.chance(0.05) ? sent.length : sent.length + 1}`,
      fund,
      distributor,
      qty,
      reason,
      receiver: reason === 'custody' ? customer : other(CUSTOMERS, customer),
      toDistributor:
        reason === 'custody' || random.chance(0.3) ? other(DISTRIBUTORS, distributor) : distributor,
      freeze: freeze?.name,
    };
  }

  /** One that is in transit is sent again, and so is one whose fate is unknown. */
  function sendTransfer(customer: string, transfer: Transfer, freezeId?: string) {
    const job = { type: 'transfer', customer, transfer } as const;
    const input = transferInput(customer, transfer, freezeId);
    const send = () =>
      insist(async () => {
        const { outcome, answer } = await attempt(job, async (ledger, caller) => {
          const { result, replayed } = await ledger.transfer(input, caller);
          return { ...result, replayed };
        });
        return isDefinite(outcome) && answer?.status !== 'in_transit';
      });
    sent.push(send);
    return send();
  }

  function setStatus(customer: string, status: Status) {
    return attempt({ type: 'set status', customer, status }, (ledger, caller) =>
      ledger.setAccountStatus(customer, { status, reason: 'Asked for' }, caller),
    );
  }

  return {
    transfer: (customer: string, holding: Holding, qty: string, freeze?: KnownFreeze) =>
      sendTransfer(customer, newTransfer(customer, holding, qty, freeze), freeze?.freezeId),
    /** The receiver's account is closed, and `look` is called, at about the time when the shares are in transit. */
    giveAmidClosing(customer: string, holding: Holding, look: () => Promise<unknown>) {
      const gift = {
        ...newTransfer(customer, holding, '10.00'),
        reason: 'gift',
        receiver: NEWCOMER,
      } as const;
      const soon = () => scheduler.sleep(random.between(5, 25));
      return Promise.all([
        sendTransfer(customer, gift),
        soon().then(() => setStatus(NEWCOMER, 'closed')),
        soon().then(look),
      ]);
    },
    setStatus,
    repeatTransfer: () => sent.at(-1)?.(),
    reverse: ({ customer, name, groupId }: { customer: string; name: string; groupId: string }) =>
      attempt({ type: 'reverse', customer, name }, (ledger, caller) =>
        ledger.reverse(groupId, { reason: 'Keyed twice' }, caller),
      ),
    chooseMethod(customer: string, { fund, distributor }: Holding) {
      const method = random.pick(['cash', 'reinvest', 'reinvest'] as const);
      return attempt({ type: 'choose method', customer, fund, distributor, method }, (ledger, caller) =>
        ledger.setDividendMethod(customer, { product_id: fund, distributor_id: distributor, method }, caller),
      );
    },
  };
}
