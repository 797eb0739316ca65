import { hash } from 'node:crypto';
import type { AccountDecision } from '../../../domain/kinds/registry.js';
import type { TransferEvent, TransferredLot } from '../../../domain/kinds/transfer/events.js';
import type { Message } from '../../../messages/message.js';
import { differences } from '../checks/differences.js';
import type { Findings, Place } from '../findings.js';
import { say } from './wording.js';

/** What a step of a transfer says of it. The lots are a digest, since their twins may be many accounts away. */
interface Step {
  readonly place: Place;
  readonly terms: object;
  readonly lots: string | undefined;
  readonly isSealed: boolean;
}

type Steps = Partial<Record<TransferEvent['type'], Step>>;

/** By the id of a transfer. It is plain data. */
export type OpenTransfers = ReadonlyMap<string, Steps>;

export const TRANSFER_STEPS = ['SharesTransferredOut', 'SharesTransferredIn', 'TransferArrived'] as const;

/** Pairs each transfer's credit with its debit, whichever stream is read first. Only those that lack a step are kept. */
export class TransferPairs {
  readonly #open = new Map<string, Steps>();

  constructor(private readonly findings: Findings) {}

  get open(): OpenTransfers {
    return this.#open;
  }

  add({ stream, revision, groupId, events }: AccountDecision, isSealed: boolean): void {
    for (const { type, data } of events) {
      if (type !== 'SharesTransferredOut' && type !== 'SharesTransferredIn' && type !== 'TransferArrived')
        continue;
      const { request, date, cost_amount } = data;
      this.#addStep(type === 'SharesTransferredIn' ? data.transfer_id : groupId, type, {
        place: { stream, revision, groupId },
        terms: { request, date, cost_amount },
        lots: type === 'TransferArrived' ? undefined : digestOf(data.lots),
        isSealed,
      });
    }
  }

  /** Takes what another thread could not pair. */
  join(open: OpenTransfers): void {
    for (const [id, steps] of open)
      for (const type of TRANSFER_STEPS) if (steps[type]) this.#addStep(id, type, steps[type]);
  }

  /** After the last account. The other steps of a transfer that was sealed may be in an account that was not read. */
  finish(): void {
    for (const [id, steps] of this.#open)
      if (Object.values(steps).some(({ isSealed }) => !isSealed)) this.#settle(id, steps);
  }

  #addStep(id: string, type: TransferEvent['type'], step: Step): void {
    const steps = this.#open.get(id) ?? {};
    if (steps[type]) this.#report(step.place, type, say.repeatedStep({ group_id: id }));
    steps[type] ??= step;
    this.#open.set(id, steps);
    if (TRANSFER_STEPS.every((each) => steps[each])) this.#settle(id, steps);
  }

  #settle(id: string, steps: Steps): void {
    this.#open.delete(id);
    const { SharesTransferredOut: debit, SharesTransferredIn: credit, TransferArrived: arrival } = steps;
    for (const type of ['SharesTransferredIn', 'TransferArrived'] as const) {
      const step = steps[type];
      if (!step) continue;
      if (!debit) this.#report(step.place, type, say.noDebit({ group_id: id }));
      for (const problem of debit ? differences(step.terms, debit.terms, type) : [])
        this.findings.report('transfer', step.place, problem);
    }
    if (debit && credit && debit.lots !== credit.lots)
      this.#report(credit.place, 'SharesTransferredIn.lots', say.otherLots({ group_id: id }));
    if (arrival && !credit) this.#report(arrival.place, 'TransferArrived', say.noCredit());
    if (debit && !arrival) this.findings.note((credit ? say.credited : say.notCredited)({ group_id: id }));
  }

  #report(place: Place, field: string, message: Message): void {
    this.findings.report('transfer', place, { field, message });
  }
}

/** A lot gets a new id in the receiver's account, and keeps the rest. */
function digestOf(lots: readonly TransferredLot[]): string {
  const kept = lots.map(({ lot, qty, timing }) => [qty, lot.confirmed_at, lot.unlocks_on, timing]);
  return hash('sha256', JSON.stringify(kept), 'base64');
}
