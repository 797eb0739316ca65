import type { Catalog } from '../../domain/catalog/catalog.js';
import type { CatalogEvent, SignedStep } from '../../domain/catalog/events.js';
import type { IsoDate } from '../../domain/dates.js';
import { readCatalog } from '../../ledger/history.js';
import type { LedgerServices } from '../../ledger/services.js';
import type { EventLog } from '../../stores/log/event-log.js';
import { FileDays } from '../exchange/outgoing/days.js';
import type { SignOff } from './schemas.js';

/** A step that concerns no distributor takes none. */
export type SignOffOf = (step: SignedStep, distributorId?: string) => SignOff;

export async function signOffsOn(
  { log, tables }: LedgerServices,
  catalog: Catalog,
  date: IsoDate,
): Promise<SignOffOf> {
  const all = await tables.signOffs(date);
  const sent = all.flatMap(({ step, revision }) => (step === 'files_in' ? [] : revision));
  const lastChange = sent.length > 0 ? await lastChangeOf(log, catalog, date, Math.min(...sent)) : -1;
  const signed = new Map(all.map((it) => [`${it.step} ${it.distributor_id}`, it]));
  return (step, distributorId = '') => {
    const found = signed.get(`${step} ${distributorId}`);
    if (!found) return null;
    const { actor, at, note, revision } = found;
    return { actor, at, note, is_outdated: step !== 'files_in' && revision < lastChange };
  };
}

/** The catalog revision of the last fixing, dividend, split or carry that goes out with an evening. */
async function lastChangeOf(log: EventLog, catalog: Catalog, date: IsoDate, since: number): Promise<number> {
  const days = new FileDays(catalog);
  // A fund that confirms later goes out with a later evening's files.
  const dealtIn = (productId: string): IsoDate => days.before(date, days.lagOf(productId, date) - 1);
  const goesOut = ({ type, data }: CatalogEvent): boolean => {
    if (type === 'CarryRecorded' || type === 'CarryFinished') return data.date <= dealtIn(data.product_id);
    if (type === 'ActionRecorded') return data.action.ex_date <= dealtIn(data.product_id);
    return type === 'ActionFinished' && data.ex_date <= dealtIn(data.product_id);
  };
  let last = -1;
  for (const id of catalog.products.keys())
    last = Math.max(last, catalog.fixedDays.get(dealtIn(id))?.get(id)?.revision ?? -1);
  for await (const { events, revision } of readCatalog(log, since)) {
    if (revision > catalog.revision) break;
    // What is given after a later day is fixed goes out with that day.
    if (events.some(({ type, data }) => type === 'DealingDayFixed' && data.date > date)) break;
    if (events.some(goesOut)) last = Math.max(last, revision);
  }
  return last;
}

/** Whether a run has fixed that day, or a later one, in any fund. */
export function hasBeenRun({ products }: Catalog, date: IsoDate): boolean {
  return [...products.values()].some(({ fixedThrough }) => fixedThrough >= date);
}
