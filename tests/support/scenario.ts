import { suite } from 'uvu';
import { openTestLedger, type TestLedger } from './ledger.js';
import { BOND, CUSTOMER, seedFunds } from './seed.js';
import { seededOnce } from './seeded.js';

export { assertHas } from './assert-has.js';
export { convert, redeem, subscribe } from './example.js';

/** The tables are made first, so they are there and empty. */
const withFunds = seededOnce((ledger) => ledger.parts.tables.catchUp().then(() => seedFunds(ledger)));

/** A suite in which each test gets a ledger of its own, with the two example funds and no customer. */
export function scenarios(name: string) {
  const tests = suite(name);
  const scenario = (
    title: string,
    body: (ledger: TestLedger) => Promise<void>,
    options?: Parameters<typeof openTestLedger>[0],
  ) =>
    tests(title, async () => {
      const ledger = await openTestLedger(options ?? { settings: await withFunds() });
      try {
        if (options) await seedFunds(ledger);
        await body(ledger);
      } finally {
        await ledger.close();
      }
    });
  return Object.assign(scenario, { run: () => tests.run() });
}

export async function holdingOf(ledger: TestLedger, productId = BOND, customerId = CUSTOMER) {
  return (await ledger.holdings(customerId)).items.find(({ product_id }) => product_id === productId);
}

export async function logPosition(ledger: TestLedger) {
  return (await ledger.parts.log.head())?.position;
}

export async function eventTypes(ledger: TestLedger, groupId: string) {
  return (await ledger.groupEvents(groupId)).map(({ type }) => type);
}
