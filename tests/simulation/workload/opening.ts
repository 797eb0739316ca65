import { assembleLedger, type AssembledLedger } from '../../../src/create-ledger.js';
import type { EventLog } from '../../../src/stores/log/event-log.js';
import { readSettings } from '../../../src/process/settings.js';
import { migrate } from '../../../src/stores/tables/admin/migrate.js';
import { seedCalendar, seedCustomer, seedFund, seedNav } from '../../support/seed.js';
import { dateOf, timeOn } from '../model/calendar.js';
import { CUSTOMERS, DISTRIBUTORS, FEES, FIRST_DAY, FUND_IDS, FUNDS } from '../model/terms.js';
import type { Fund, RedemptionTier } from '../model/terms.js';
import { POLICY } from '../world/cluster.js';
import { LogStore } from '../world/faulty-log.js';
import { EMPTY_TABLES } from '../world/faulty-tables.js';
import { distributorRow, NEW_YEAR, productRow } from './reference-data.js';

/** The events that every run starts from: the funds, distributors and customers of the model's terms. */
export async function openingEvents() {
  const settings = { ...POLICY, LEDGER_DATA_DIR: EMPTY_TABLES };
  await migrate(readSettings(settings));
  const store = new LogStore();
  const log = {
    append: async (...append) => ({ status: store.append(...append) }),
    readStream: async (...read) => store.readStream(...read),
    close: async () => undefined,
  } as EventLog;
  // Long before any day that an order may be dated, so that every schedule of fees is in force.
  let time = timeOn(FIRST_DAY - 30, 9);
  const now = () => time;
  const ledger = await assembleLedger({ settings, now, projections: false }, { log });

  for (const fund of FUND_IDS) await openFund(ledger, fund);
  time = timeOn(FIRST_DAY, 9);
  for (const fund of FUND_IDS) await seedNav(ledger, fund, dateOf(FIRST_DAY - 1), FUNDS[fund].nav);
  await seedCalendar(ledger, [NEW_YEAR]);
  const others = Object.entries(DISTRIBUTORS).filter(([id]) => id !== 'direct');
  await ledger.importFile({ kind: 'distributors', content: others.map((each) => distributorRow(...each)) });
  for (const [id, { rating, holderType }] of Object.entries(CUSTOMERS))
    await seedCustomer(ledger, id, [], { risk_level: `C${rating}`, holder_type: holderType });
  await ledger.importFile({ kind: 'lots', content: Object.keys(CUSTOMERS).flatMap(lotRows) });
  await ledger.close();
  return store.events;
}

async function openFund(ledger: AssembledLedger, product_id: Fund) {
  const { terms, institutionFees, subscriptionFees } = FUNDS[product_id];
  await seedFund(ledger, product_id, { ...productRow(product_id, terms), nav: null, fees: feeRows(FEES) });
  if (institutionFees) {
    const content = feeRows(institutionFees).map((row) => ({
      product_id,
      holder_type: 'institution',
      ...row,
    }));
    await ledger.importFile({ kind: 'fees', content });
  }
  if (subscriptionFees) {
    const content = subscriptionFees.map(({ from, rate, flat }, index) => ({
      product_id,
      min_amount: from,
      max_amount: subscriptionFees[index + 1]?.from ?? null,
      rate: rate ?? null,
      flat_fee: flat ?? null,
    }));
    await ledger.importFile({ kind: 'subscription-fees', content });
  }
}

function feeRows(tiers: readonly RedemptionTier[]) {
  return tiers.map(({ days, rate }, index) => ({
    min_hold_days: days,
    max_hold_days: tiers[index + 1]?.days ?? null,
    rate,
  }));
}

function lotRows(customer_id: string) {
  return CUSTOMERS[customer_id]!.lots.map(([product_id, distributor_id, qty, daysHeld], index) => ({
    customer_id,
    product_id,
    distributor_id,
    lot_id: `L${index + 1}`,
    confirmed_at: dateOf(FIRST_DAY - daysHeld),
    qty,
    cost_amount: qty,
  }));
}
