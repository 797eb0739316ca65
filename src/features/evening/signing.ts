import type { z } from 'zod';
import { isTradingDay } from '../../domain/catalog/calendar.js';
import type { Catalog } from '../../domain/catalog/catalog.js';
import { distributorOf } from '../../domain/catalog/distributors.js';
import type { SignedStep } from '../../domain/catalog/events.js';
import { dateOf, type IsoDate } from '../../domain/dates.js';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { DIRECT } from '../../domain/units.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerServices } from '../../ledger/services.js';
import { FileDays } from '../exchange/outgoing/days.js';
import type { signOffSchema } from './schemas.js';
import { hasBeenRun, signOffsOn } from './sign-offs.js';
import { standingOf } from './standing.js';
import { stands } from './stands.js';
import { say } from './wording.js';

export async function signOff(
  services: LedgerServices,
  { date, step, distributor_ids, note, withdraw }: z.output<typeof signOffSchema>,
  caller: Caller,
): Promise<void> {
  const { core, tables } = services;
  const catalog = await core.catalog();
  for (const id of distributor_ids) distributorOf(catalog, id);
  if (distributor_ids.includes(DIRECT))
    throw validationFailed({ field: 'distributor_ids', message: say.directHasNoFiles() });
  if (!withdraw) await checkCanBeDone(services, catalog, date, step);
  await tables.catchUpOn('risk');
  const signOffOf = await signOffsOn(services, catalog, date);
  const changes = (id?: string): boolean =>
    withdraw ? signOffOf(step, id) !== null : !stands(signOffOf(step, id));
  const ids = [...new Set(distributor_ids)].filter(changes);
  if (step === 'settlement' ? !changes() : ids.length === 0) return;
  if (!withdraw && step !== 'files_in') await checkNoneWaits(services, catalog, date, ids);
  const data = { date, step, distributor_ids: ids, note: note ?? null };
  await core.changeCatalog(caller, () => [{ type: withdraw ? 'SignOffWithdrawn' : 'StepSignedOff', data }]);
}

async function checkCanBeDone(
  services: LedgerServices,
  catalog: Catalog,
  date: IsoDate,
  step: SignedStep,
): Promise<void> {
  if (date > dateOf(services.core.now()) || !isTradingDay(catalog, date))
    throw validationFailed({ field: 'date', message: say.notATradingDay() });
  if (step === 'files_in' || hasBeenRun(catalog, date)) return;
  // A day with nothing to run may still owe its settlement.
  const { state } = (await standingOf(services, date))[step];
  if (state !== 'owed' && state !== 'done')
    throw new LedgerError('STATE_CONFLICT', say.notRun({ date }), { date });
}

/**
 * A fund that is fixed later makes a sign-off outdated. Nothing would, when an order of a fund that is fixed already
 * is confirmed. The settlement names no distributor, and covers them all.
 */
async function checkNoneWaits(
  { core, tables }: LedgerServices,
  catalog: Catalog,
  date: IsoDate,
  distributorIds: readonly string[],
): Promise<void> {
  const confirmDate = new FileDays(catalog).after(date);
  const count = (await tables.orderCounts(date, core.now())).pending
    .filter(({ confirm_date }) => confirm_date === confirmDate)
    .filter(({ distributor_id }) => distributorIds.length === 0 || distributorIds.includes(distributor_id))
    .filter(({ trade_date, from_product_id, to_product_id }) =>
      [from_product_id, to_product_id].every(
        (id) => id === null || catalog.fixedDays.get(trade_date)?.has(id),
      ),
    )
    .reduce((total, { orders }) => total + orders, 0);
  if (count > 0) throw new LedgerError('STATE_CONFLICT', say.ordersWait({ count, date }), { date });
}
