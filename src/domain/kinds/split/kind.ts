import { placeOf, type Place } from '../../account/account.js';
import { indexKey, positionOf } from '../../account/fold.js';
import { freezeClaim, resizeFreezes } from '../../account/freezes.js';
import { cashChange, postingsFor } from '../../account/postings.js';
import type { IsoDate } from '../../dates.js';
import type { Kind } from '../kind.js';
import { recordMove, reservationClaims } from '../trade/evolve.js';
import { splitShares } from './decide.js';
import type { SplitEvent } from './events.js';
import { splitResult, splitSheet, type SplitResult } from './result.js';

export const splitKind: Kind<
  { readonly type: 'SplitShares'; readonly place: Place; readonly exDate: IsoDate },
  SplitEvent,
  SplitResult | undefined
> = {
  commands: {
    SplitShares: (account, { place, exDate }, context) => splitShares(account, place, exDate, context),
  },
  events: {
    SharesSplit: {
      postings: ({ ex_date: date, lots, holding, ...held }, decision) =>
        postingsFor(
          decision,
          { kind: 'split', ...placeOf(held), holding },
          lots.length > 0
            ? lots.map(({ lot, qty }) => ({ lot, date, qty, cost: '0.00' }))
            : [cashChange(date, '0.00')],
        ),
      evolve(account, { ex_date, freezes, ...held }, undo) {
        undo.assign(positionOf(account, placeOf(held)), 'actedThrough', ex_date);
        resizeFreezes(account, freezes, undo);
      },
      claims: (split) => split.freezes.map((freeze) => freezeClaim(placeOf(split), freeze)),
      command: (split) => ({ type: 'SplitShares', place: placeOf(split), exDate: split.ex_date }),
      audit: ({ product_id, distributor_id, ex_date, ratio, entitled_qty, new_qty }) => [
        'shares_split',
        { product_id, distributor_id, ex_date, ratio, entitled_qty, new_qty },
      ],
    },
    OrderScaled: {
      postings: null,
      evolve(account, scaled, undo, { revision }) {
        const origin = { groupId: scaled.group_id, revision };
        indexKey(account, origin, undo);
        recordMove(account, scaled, undo, origin);
      },
      claims: ({ group_id, order }) => reservationClaims(group_id, order),
      command: null,
      audit: ({ group_id, previous_qty, order: { request } }) => [
        'order_scaled',
        { previous_qty, qty: 'qty' in request ? request.qty : null },
        group_id,
      ],
      remark: ({ previous_qty, order: { request } }) =>
        `a split makes ${'qty' in request ? request.qty : ''} shares of ${previous_qty}`,
    },
  },
  result: splitResult,
  sheet: splitSheet,
};
