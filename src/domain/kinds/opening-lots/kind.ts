import { positionOf } from '../../account/fold.js';
import { isOlder } from '../../account/lots.js';
import { postingsFor } from '../../account/postings.js';
import type { Kind } from '../kind.js';
import { loadOpeningLots } from './decide.js';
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
      postings: ({ product_id, lots, holding }, decision) =>
        postingsFor(
          decision,
          { kind: 'opening', productId: product_id, holding },
          // In this order each lot joins the end of its holding's queue.
          lots
            .toSorted((a, b) => (isOlder(a, b) ? -1 : 1))
            .map(({ lot_id, confirmed_at, qty, cost_amount }) => ({
              lot: { lot_id, confirmed_at, qty, remain_qty: qty },
              date: confirmed_at,
              qty,
              cost: cost_amount,
            })),
        ),
      evolve(account, { product_id, source, lots }, undo) {
        for (const lot of lots) undo.set(account.records.openingLots, lot.lot_id, { product_id, ...lot });
        undo.assign(positionOf(account, product_id), 'openedBy', source);
      },
      command: (opening) => ({ type: 'LoadOpeningLots', opening }),
      audit: ({ product_id, lots, holding }) => [
        'opening_lots_loaded',
        { product_id, lots: lots.length, holding_qty: holding.qty },
      ],
    },
  },
  result: null,
  sheet: null,
};
