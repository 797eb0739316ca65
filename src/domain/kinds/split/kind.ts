import { indexKey, positionOf } from '../../account/fold.js';
import { freezeClaim, resizeFreezes } from '../../account/freezes.js';
import { placeOf, type Place } from '../../account/place.js';
import { cashChange, postingsFor, timingOn, type LotChange } from '../../account/postings.js';
import type { IsoDate } from '../../dates.js';
import { happened } from '../../sheet/wording.js';
import type { Kind } from '../kind.js';
import { recordMove, reservationClaims } from '../trade/evolve.js';
import { splitShares } from './decide.js';
import type { SplitEvent } from './events.js';
import { splitResult, type SplitResult } from './result.js';
import { splitSheet } from './sheet.js';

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
      postings({ ex_date, lots, interim = [], holding, ...held }, decision) {
        const changes = [...interim.map((each) => ({ ...each, lot: null })), ...lots].map(
          ({ lot, qty, date = ex_date }): LotChange => {
            // The next action sees all of the split, on whichever day a part of it shows.
            const timing = { ...timingOn(date), countsOn: ex_date };
            return { lot, date, qty, cost: '0.00', timing };
          },
        );
        return postingsFor(
          decision,
          { kind: 'split', ...placeOf(held), holding },
          changes.length > 0 ? changes : [cashChange(ex_date, '0.00')],
        );
      },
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
        happened.scaled({ previous_qty, qty: ('qty' in request && request.qty) || '' }),
    },
  },
  result: splitResult,
  sheet: splitSheet,
};
