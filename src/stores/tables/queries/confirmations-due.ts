import type { Knex } from 'knex';
import { CONFIRMATIONS_DUE } from '../../../../projections/risk/confirmations-due.js';
import { risk } from '../../../../projections/risk/risk.js';
import type { IsoDate } from '../../../domain/dates.js';
import { wholeSet } from '../tallies/whole-set.js';

export async function accountsDue(
  db: Knex,
  distributor_id: string,
  due_on: IsoDate,
  take: (customerIds: string[]) => void,
): Promise<void> {
  await wholeSet(db, risk, CONFIRMATIONS_DUE, {
    subset: { due_on, distributor_id },
    onPage: (rows) => take(rows.map(({ customer_id }) => String(customer_id))),
  });
}
