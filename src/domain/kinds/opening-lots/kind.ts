import { positionOf } from '../../account/fold.js';
import { compareAge } from '../../account/lots.js';
import { placeOf } from '../../account/place.js';
import { postingsFor, timingOn } from '../../account/postings.js';
import type { Kind } from '../kind.js';
import { balanceDateOf, loadOpeningLots } from './decide.js';
import type { OpeningEvent, OpeningLots } from './events.js';

export const openingLotsKind: Kind<
  { readonly type: 'LoadOpeningLots'; readonly opening: OpeningLots },
  OpeningEvent
> = {
  commands: {
    LoadOpeningLots: (account, { opening }, context) => loadOpeningLots(account, opening, context),
  },
  events: {
    OpeningLotsLoaded: {
      postings: ({ lots, holding, ...opening }, decision) =>
        postingsFor(
          decision,
          { kind: 'opening', ...placeOf(opening), holding },
          // In this order each lot joins the end of its holding's queue.
          lots
            .toSorted(compareAge)
            .map(({ lot_id, confirmed_at, qty, cost_amount, unlocks_on, as_of, counts_from }) => ({
              lot: { lot_id, confirmed_at, qty, remain_qty: qty, ...(unlocks_on && { unlocks_on }) },
              date: counts_from ?? confirmed_at,
              qty,
              cost: cost_amount,
              timing: timingOn(balanceDateOf({ as_of }, Date.parse(decision.at))),
            })),
        ),
      evolve(account, { source, lots, ...opening }, undo) {
        const place = placeOf(opening);
        for (const lot of lots) account.records.openingLots.set(lot.lot_id, { ...place, ...lot }, undo);
        undo.assign(positionOf(account, place), 'openedBy', source);
      },
      command: (opening) => ({ type: 'LoadOpeningLots', opening }),
      audit: ({ product_id, distributor_id, lots, holding }) => [
        'opening_lots_loaded',
        { product_id, distributor_id, lots: lots.length, holding_qty: holding.qty },
      ],
    },
  },
  result: null,
  sheet: null,
};
