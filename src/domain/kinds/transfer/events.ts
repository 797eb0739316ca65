import { z } from 'zod';
import type { Message } from '../../../messages/message.js';
import type { ResizedFreeze } from '../../account/freezes.js';
import type { Holding, Lot } from '../../account/lots.js';
import type { Timing } from '../../account/state.js';
import type { IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import {
  customerIdField,
  distributorIdField,
  idField,
  keyField,
  productIdField,
  sharesField,
} from '../../fields.js';
import { issueText } from '../../issues.js';
import type { GroupId, Money, Shares } from '../../units.js';
import { say } from './wording.js';

export const TRANSFER_REASONS = ['inheritance', 'gift', 'court', 'custody'] as const;

export const transferSchema = z
  .strictObject({
    from_customer_id: customerIdField,
    /** For `custody`, by default the same customer. */
    to_customer_id: customerIdField.optional(),
    product_id: productIdField,
    qty: sharesField,
    reason: z.enum(TRANSFER_REASONS),
    distributor_id: distributorIdField,
    /** By default the same distributor. */
    to_distributor_id: idField.optional(),
    /** For `court`: the freeze whose shares move. */
    freeze_id: keyField.optional(),
    client_request_id: keyField,
  })
  .transform((input, context) => {
    const { from_customer_id: from, reason, distributor_id } = input;
    const { to_customer_id = from, to_distributor_id = distributor_id } = input;
    const refuse = (field: string, message: Message): number =>
      context.issues.push({ code: 'custom', path: [field], message: issueText(message), input });
    if (reason === 'custody' && to_customer_id !== from) refuse('to_customer_id', say.sameCustomer());
    if (reason === 'custody' && to_distributor_id === distributor_id)
      refuse('to_distributor_id', say.otherDistributor());
    if (reason !== 'custody' && to_customer_id === from)
      refuse('to_customer_id', say.otherCustomer({ reason: say[reason]() }));
    if (reason !== 'court' && input.freeze_id !== undefined) refuse('freeze_id', say.onlyForCourt());
    return { ...input, to_customer_id, to_distributor_id };
  });

export type TransferInput = z.input<typeof transferSchema>;
export type TransferRequest = z.output<typeof transferSchema>;

/** `lot` is what the event left of it, and `qty` the shares that moved. */
export interface TransferredLot {
  readonly lot: Lot;
  readonly qty: Shares;
  /** Only for shares that had not begun to earn by the transfer's date. */
  readonly timing?: Timing | undefined;
}

/** One side of a transfer. Both are dated the day of the debit. */
export interface TransferSide {
  readonly request: TransferRequest;
  readonly date: IsoDate;
  /** The part of the sender's cost that goes with the shares. */
  readonly cost_amount: Money;
  readonly lots: readonly TransferredLot[];
  readonly holding: Holding;
}

export type TransferEvent = EventsOf<{
  SharesTransferredOut: TransferSide & { freezes: readonly ResizedFreeze[] };
  /** In the receiver's stream, as a group of its own. It `reopens` an account that was closed meanwhile. */
  SharesTransferredIn: TransferSide & { transfer_id: GroupId; reopens?: true | undefined };
  /** In the sender's stream, once the receiver has the shares. */
  TransferArrived: { request: TransferRequest; date: IsoDate; cost_amount: Money };
}>;
