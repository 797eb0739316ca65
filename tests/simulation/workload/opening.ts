import { assembleLedger } from '../../../src/create-ledger.js';
import type { EventLog } from '../../../src/stores/log/event-log.js';
import { readSettings } from '../../../src/process/settings.js';
import { migrate } from '../../../src/stores/tables/admin/migrate.js';
import { seedCalendar, seedCustomer, seedFund } from '../../support/seed.js';
import { timeOn } from '../model/arithmetic.js';
import { CUSTOMERS, FEES, FIRST_DAY, FUNDS } from '../model/terms.js';
import { LogStore } from '../world/faulty-log.js';
import { EMPTY_TABLES } from '../world/faulty-tables.js';

/** The events that every run starts from: the funds and customers of the model's terms. */
export async function openingEvents() {
  const settings = { LEDGER_DATA_DIR: EMPTY_TABLES };
  await migrate(readSettings(settings));
  const store = new LogStore();
  const log = {
    append: async (...append) => ({ status: store.append(...append) }),
    readStream: async (...read) => store.readStream(...read),
    close: async () => undefined,
  } as EventLog;
  const now = () => timeOn(FIRST_DAY, 9);
  const ledger = await assembleLedger({ settings, now, projections: false }, { log });

  const fees = FEES.map(({ days, rate }, index) => ({
    min_hold_days: days,
    max_hold_days: FEES[index + 1]?.days ?? null,
    rate,
  }));
  for (const [id, { risk, rate, nav }] of Object.entries(FUNDS)) {
    await seedFund(ledger, id, { risk_level: `R${risk as 2 | 3 | 4}`, subscribe_fee_rate: rate, nav, fees });
  }
  await seedCalendar(ledger, ['2026-01-01']);
  for (const [id, { rating, lots }] of Object.entries(CUSTOMERS))
    await seedCustomer(ledger, id, lots, { risk_level: `C${rating}` });
  await ledger.close();
  return store.events;
}
