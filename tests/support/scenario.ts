import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import type { TradeInput } from '../../src/domain/account/requests.js';
import { openTestLedger, type TestLedger } from './ledger.js';
import { BOND, CUSTOMER, seedFunds, STOCK } from './seed.js';

/** A suite in which each test gets a ledger of its own, with the two example funds and no customer. */
export function scenarios(name: string) {
  const tests = suite(name);
  const scenario = (
    title: string,
    body: (ledger: TestLedger) => Promise<void>,
    options?: Parameters<typeof openTestLedger>[0],
  ) =>
    tests(title, async () => {
      const ledger = await openTestLedger(options);
      try {
        await seedFunds(ledger);
        await body(ledger);
      } finally {
        await ledger.close();
      }
    });
  return Object.assign(scenario, { run: () => tests.run() });
}

export const convert = (qty: string, rest: object = {}) =>
  ({
    customer_id: CUSTOMER,
    trade_type: 'convert',
    from_product_id: BOND,
    to_product_id: STOCK,
    qty,
    ...rest,
  }) as TradeInput;

export const redeem = (qty: string | undefined, rest: object = {}) =>
  ({ customer_id: CUSTOMER, trade_type: 'redeem', product_id: BOND, qty, ...rest }) as TradeInput;

export const subscribe = (amount: string, rest: object = {}) =>
  ({ customer_id: CUSTOMER, trade_type: 'subscribe', product_id: BOND, amount, ...rest }) as TradeInput;

/** Checks the fields that `expected` names, and no others. */
export function assertHas(actual: object | undefined, expected: object) {
  const fields = Object.keys(expected).map((name) => [name, (actual as Record<string, unknown>)?.[name]]);
  assert.equal(Object.fromEntries(fields), expected);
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
