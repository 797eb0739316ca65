import type { Holding, Status, Transfer } from '../model/state.js';
import { CUSTOMERS, DISTRIBUTORS } from '../model/terms.js';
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
export function createBackOffice({ random }: World, { attempt, insist }: History) {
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
  function transfer(customer: string, holding: Holding, qty: string, freeze?: KnownFreeze) {
    const job = {
      type: 'transfer',
      customer,
      transfer: newTransfer(customer, holding, qty, freeze),
    } as const;
    const input = transferInput(customer, job.transfer, freeze?.freezeId);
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
    transfer,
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
