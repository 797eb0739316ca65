import { positionOf } from '../../account/fold.js';
import { placeOf, type Place } from '../../account/place.js';
import { cashChange, postingsFor } from '../../account/postings.js';
import { LONGEST_CLOSURE_DAYS } from '../../account/timing.js';
import { addDays, laterOf, type IsoDate } from '../../dates.js';
import { unitsOf } from '../../decimal.js';
import type { Kind } from '../kind.js';
import { carryIncome } from './decide.js';
import type { CarryEvent } from './events.js';
import { carryResult, type CarryResult } from './result.js';
import { carrySheet } from './sheet.js';

export const carryKind: Kind<
  { readonly type: 'CarryIncome'; readonly place: Place; readonly date: IsoDate },
  CarryEvent,
  CarryResult | undefined
> = {
  commands: {
    CarryIncome: (account, { place, date }, context) => carryIncome(account, place, date, context),
  },
  events: {
    IncomeCarried: {
      postings({ date, through, cash_paid, lots, holding, ...held }, decision) {
        // The shares earn from the next row on, as the income that they replace would have.
        const timing = { countsOn: date, earnsAfter: through, orderedOn: '' };
        const changes = lots.map(({ lot, qty }) => ({
          lot,
          date,
          qty,
          cost: qty.startsWith('-') ? null : (qty as string),
          timing,
        }));
        return postingsFor(
          decision,
          { kind: 'income', ...placeOf(held), holding },
          lots.length > 0 ? changes : [cashChange(date, cash_paid)],
        );
      },
      evolve(account, { through, unpaid_income, ...held }, undo) {
        const position = positionOf(account, placeOf(held));
        const past = addDays(through, -LONGEST_CLOSURE_DAYS);
        undo.assign(position, 'carried', { through, unpaid: unitsOf(unpaid_income) });
        // What trades have paid is in the carry's figures. One may still pay for these days, and that has to count.
        const kept = [...position.changes].filter(
          ({ timing, incomePaid }) =>
            incomePaid === 0n && (timing.earnsAfter >= past || timing.orderedOn >= past),
        );
        position.changes.replaceAll(kept, undo);
        // Without the old changes, it would seem entitled to dividends from before it had shares.
        undo.assign(position, 'actedThrough', laterOf(position.actedThrough, past));
      },
      command: (carry) => ({ type: 'CarryIncome', place: placeOf(carry), date: carry.date }),
      audit: ({ product_id, distributor_id, date, income, qty, cash_paid }) => [
        'income_carried',
        { product_id, distributor_id, date, income, qty, cash_paid },
      ],
    },
  },
  result: carryResult,
  sheet: carrySheet,
};
