import { isOlder } from '../../../domain/account/lots.js';
import { placeOf, positionKey } from '../../../domain/account/place.js';
import { groupBy, slices } from '../../../domain/slices.js';
import { accountPlan, type Step } from '../account-plan.js';
import { LOT_ALIASES } from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { atDistributor } from '../known-ids.js';
import { BALANCE_MEANINGS } from '../meanings.js';
import {
  AS_OF_ALIASES,
  BALANCE_NOTES,
  balanceColumns,
  checkNewDates,
  CONFIRMED_ALIASES,
} from '../opening-balances.js';
import { oneRowEach } from '../rows.js';
import { dateCell, idCell, optional, required } from '../sheet/index.js';

/** At most 200 bytes each, so that a decision stays under 256 KiB. */
const LOTS_PER_DECISION = 1200;

export const lots = defineKind({
  columns: {
    ...balanceColumns,
    lot_id: required(idCell, ...LOT_ALIASES),
    confirmed_at: required(dateCell, ...CONFIRMED_ALIASES),
    as_of: optional(dateCell, ...AS_OF_ALIASES),
  },
  guide: { about: about.lots(), notes: { ...BALANCE_NOTES, lot_id: note.lotId() } },
  options: ['distributor'],
  meanings: BALANCE_MEANINGS,
  check: (rows, checking) =>
    accountPlan(
      atDistributor(rows, checking.options.distributor, checking),
      (own) => {
        const distinct = oneRowEach(own, (row) => row.lot_id, {
          problems: checking.problems,
          column: 'lot_id',
          copies: 'refused',
        });
        // In order, each lot joins the end of its queue.
        distinct.sort((a, b) => (isOlder(a, b) ? -1 : 1));
        return [...groupBy(distinct, (row) => positionKey(placeOf(row))).values()].flatMap((held) => {
          const [{ product_id, distributor_id }] = held;
          return slices(held, LOTS_PER_DECISION).map((some): Step => ({
            rows: some,
            command: {
              type: 'LoadOpeningLots',
              opening: { product_id, distributor_id, source: 'lots', lots: some },
            },
          }));
        });
      },
      checking,
      (row, { records }, now) => {
        if (!records.openingLots.has(row.lot_id)) checkNewDates(row, now);
        return row;
      },
    ),
});
