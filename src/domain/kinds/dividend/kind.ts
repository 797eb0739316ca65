import { noteConfirmation, positionOf } from '../../account/fold.js';
import { freezeClaim, resizeFreezes } from '../../account/freezes.js';
import { placeOf, type Place } from '../../account/place.js';
import { cashChange, postingsFor } from '../../account/postings.js';
import type { IsoDate } from '../../dates.js';
import { parse } from '../../fields.js';
import type { Kind } from '../kind.js';
import { chooseMethod, payDividend } from './decide.js';
import { dividendChoiceSchema, type DividendChoice, type DividendEvent } from './events.js';
import { dividendResult, type DividendResult } from './result.js';
import { dividendSheet } from './sheet.js';

type DividendCommand =
  | { readonly type: 'PayDividend'; readonly place: Place; readonly exDate: IsoDate }
  | { readonly type: 'ChooseDividendMethod'; readonly choice: DividendChoice };

export const dividendKind: Kind<DividendCommand, DividendEvent, DividendResult | undefined> = {
  commands: {
    PayDividend: (account, { place, exDate }, context) => payDividend(account, place, exDate, context),
    ChooseDividendMethod: (account, { choice }, context) => chooseMethod(account, choice, context),
  },
  events: {
    DividendPaid: {
      postings: ({ ex_date: date, cash_paid, reinvested_amount: cost, lot, holding, ...held }, decision) =>
        postingsFor(decision, { kind: 'dividend', ...placeOf(held), holding }, [
          ...(lot && cash_paid === '0.00' ? [] : [cashChange(date, cash_paid)]),
          ...(lot ? [{ lot, date, qty: lot.qty, cost }] : []),
        ]),
      evolve(account, { ex_date, lot, freezes, ...held }, undo, { groupId, catalogRevision }) {
        const place = placeOf(held);
        undo.assign(positionOf(account, place), 'actedThrough', ex_date);
        resizeFreezes(account, freezes, undo);
        if (!lot) return;
        const bought = { ...place, lotId: lot.lot_id, keepsLock: true };
        noteConfirmation(
          account,
          groupId,
          { tradeDate: ex_date, confirmedAt: lot.confirmed_at, catalogRevision, bought },
          undo,
        );
      },
      claims: (dividend) => dividend.freezes.map((freeze) => freezeClaim(placeOf(dividend), freeze)),
      command: (dividend) => ({ type: 'PayDividend', place: placeOf(dividend), exDate: dividend.ex_date }),
      audit: ({ product_id, distributor_id, ex_date, entitled_qty, cash_paid, reinvested_amount, lot }) => [
        'dividend_paid',
        {
          product_id,
          distributor_id,
          ex_date,
          entitled_qty,
          cash_paid,
          reinvested_amount,
          reinvested_qty: lot?.qty,
        },
      ],
    },
    DividendMethodChosen: {
      postings: null,
      evolve: ({ records, decidedAt: chosenAt }, { method, ...held }, undo) =>
        undo.assign(records, 'dividendMethods', [
          ...records.dividendMethods,
          { ...placeOf(held), method, chosenAt },
        ]),
      command: (choice) => ({ type: 'ChooseDividendMethod', choice: parse(dividendChoiceSchema, choice) }),
      audit: (choice) => ['dividend_method_chosen', choice],
    },
  },
  result: dividendResult,
  sheet: dividendSheet,
};
