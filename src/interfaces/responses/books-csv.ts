import {
  registerItemSchema,
  settlementLineSchema,
  statementItemSchema,
  type Register,
  type Settlement,
} from '../../features/books/schemas.js';
import { columnsOf } from './csv-output.js';

type Row = Record<string, unknown>;

export const STATEMENT_CSV = { columns: columnsOf(statementItemSchema) };

/** Any shares in transit make a last row with no customer, so that the column adds up to the fund's total. */
export const REGISTER_CSV = {
  columns: columnsOf(registerItemSchema),
  rowsIn: ({ items, next, in_transit_qty: qty }: Register): Row[] =>
    next === null && qty !== '0.00' ? [...items, { qty, holder_type: 'in_transit' }] : items,
};

/** Only the lines, so that the columns add up. */
export const SETTLEMENT_CSV = {
  columns: ['date', 'product_id', ...columnsOf(settlementLineSchema)],
  rowsIn: ({ date, items }: Settlement): Row[] =>
    items.flatMap(({ product_id, lines }) => lines.map((line) => ({ date, product_id, ...line }))),
};
