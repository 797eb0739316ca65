import { noteDealing } from '../../account/fold.js';
import { freezeClaim, resizeFreezes } from '../../account/freezes.js';
import { postingsFor } from '../../account/postings.js';
import type { AuditAction } from '../../audit-actions.js';
import { startOf } from '../../dates.js';
import { negated } from '../../decimal.js';
import { parse } from '../../fields.js';
import type { AuditEntry, Kind } from '../kind.js';
import {
  receivingPlace,
  recordArrival,
  sendingPlace,
  transferIn,
  transferOut,
  type Consignment,
} from './decide.js';
import { transferSchema, type TransferEvent, type TransferRequest, type TransferSide } from './events.js';
import { transferResult, type TransferResult } from './result.js';
import { transferSheet } from './sheet.js';

/** A transfer is these three in turn. Each changes nothing the second time, so anybody can finish one. */
type TransferCommand =
  | { readonly type: 'TransferOut'; readonly request: TransferRequest }
  | { readonly type: 'TransferIn'; readonly sent: Consignment }
  | { readonly type: 'RecordArrival'; readonly sent: Omit<Consignment, 'lots'> };

const entry =
  (action: AuditAction) =>
  ({ request, date, cost_amount }: TransferSide): AuditEntry => [action, { ...request, date, cost_amount }];

export const transferKind: Kind<TransferCommand, TransferEvent, TransferResult | undefined> = {
  commands: {
    TransferOut: (account, { request }, context) => transferOut(account, request, context),
    TransferIn: (account, { sent }, context) => transferIn(account, sent, context),
    RecordArrival: (account, { sent }, context) => recordArrival(account, sent, context),
  },
  events: {
    SharesTransferredOut: {
      postings: ({ request, date, lots, holding }, decision) =>
        postingsFor(
          decision,
          { kind: 'transfer_out', ...sendingPlace(request), holding },
          lots.map(({ lot, qty }) => ({ lot, date, qty: negated(qty), cost: null })),
        ),
      evolve(account, { freezes }, undo, { groupId }) {
        noteDealing(account, account.decidedAt, undo);
        resizeFreezes(account, freezes, undo);
        undo.assign(account.records, 'inTransit', [...account.records.inTransit, groupId]);
      },
      claims: ({ request, freezes }) => freezes.map((freeze) => freezeClaim(sendingPlace(request), freeze)),
      command: ({ request }) => ({ type: 'TransferOut', request: parse(transferSchema, request) }),
      audit: entry('shares_transferred_out'),
    },
    SharesTransferredIn: {
      postings: ({ request, date, cost_amount, lots, holding }, decision) =>
        postingsFor(
          decision,
          { kind: 'transfer_in', ...receivingPlace(request), holding },
          lots.map(({ lot, qty, timing }, index) => ({
            lot,
            date,
            qty,
            cost: index === 0 ? cost_amount : '0.00',
            timing,
          })),
        ),
      evolve(account, { date }, undo) {
        noteDealing(account, startOf(date), undo);
        // The account was closed while the shares were on their way.
        if (account.status === 'closed') undo.assign(account, 'status', 'active');
      },
      command: (sent) => ({ type: 'TransferIn', sent }),
      audit: entry('shares_transferred_in'),
    },
    TransferArrived: {
      postings: null,
      evolve: ({ records }, _data, undo, { groupId }) =>
        undo.assign(
          records,
          'inTransit',
          records.inTransit.filter((each) => each !== groupId),
        ),
      command: (sent) => ({ type: 'RecordArrival', sent }),
      audit: null,
    },
  },
  result: transferResult,
  sheet: transferSheet,
};
