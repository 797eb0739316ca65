import { addDays, laterOf, type IsoDate } from '../../src/domain/dates.js';
import { ACCOUNT_EVENTS, type AccountDecision, type AccountEvent } from '../../src/domain/kinds/registry.js';
import type { Order } from '../../src/domain/kinds/trade/events.js';
import { DIRECT } from '../../src/domain/units.js';
import { defineTable, rowOf, type TableRow, type Tally } from '../projection.js';

/** Where to look for a distributor's confirmations of a day. The records themselves come from the streams. */
export const riskConfirmationDue = defineTable(
  'risk_confirmation_due',
  'once',
  ['due_on', 'distributor_id', 'customer_id', 'revision'],
  ['event'],
);

export const CONFIRMATIONS_DUE: Tally = {
  name: 'confirmations',
  table: riskConfirmationDue,
  by: ['due_on', 'distributor_id'],
  columns: ['customer_id', 'revision'],
  changeBy: () => 1,
};

type Due = readonly [distributorId: string, date: IsoDate];

export function addDueRows(rows: TableRow[], decision: AccountDecision): void {
  const { subject: customer_id, revision, events } = decision;
  let seen: Set<string> | undefined;
  for (const event of events) {
    for (const [distributor_id, due_on] of duesOf(event, decision)) {
      if (distributor_id === DIRECT || seen?.has(`${distributor_id} ${due_on}`)) continue;
      (seen ??= new Set()).add(`${distributor_id} ${due_on}`);
      rows.push(
        rowOf(riskConfirmationDue, { due_on, distributor_id, customer_id, revision, event: event.type }),
      );
    }
  }
}

function duesOf({ type, data }: AccountEvent, decision: AccountDecision): Due[] {
  switch (type) {
    case 'ApplicationAnswered': {
      const { application, instruction, confirm_date } = data;
      const target = instruction.type === 'transfer' ? [instruction.request.to_distributor_id] : [];
      return [application.distributor_id, ...target].map((id) => [id, confirm_date]);
    }
    case 'ConvertRequested':
    case 'SubscribeRequested':
    case 'RedeemRequested':
      return data.dealing === 'order' ? [dueOf(data)] : [];
    case 'OrderMoved':
    case 'RedemptionDeferred':
      return [dueOf(data.order)];
    case 'ConvertCompleted':
    case 'SubscribeCompleted':
    case 'RedeemCompleted':
      return data.order ? [dueOf(data.order, data.confirmed_at)] : [];
    case 'LotsDebited':
    case 'LotCredited':
      return data.distributor_id ? [[data.distributor_id, addDays(data.trade_date, 1)]] : [];
    case 'SharesTransferredOut':
      return [data.request.distributor_id, data.request.to_distributor_id].map((id) => [
        id,
        addDays(data.date, 1),
      ]);
    default: {
      const postings = ACCOUNT_EVENTS[type].postings?.(data, decision) ?? [];
      return postings.flatMap(({ kind, distributorId, date }): Due[] =>
        kind === 'opening' ? [] : [[distributorId, addDays(date, 1)]],
      );
    }
  }
}

function dueOf(order: Order, confirmedAt = order.confirm_date): Due {
  return [order.request.distributor_id, laterOf(confirmedAt, addDays(order.trade_date, 1))];
}
