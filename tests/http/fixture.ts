import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { startTestApi, type Answer, type TestApi } from '../support/http.js';
import { CALLER, resultOf } from '../support/ledger.js';
import { subscribe } from '../support/scenario.js';
import { BOND, seedCustomer, seedExample } from '../support/seed.js';

export const OTHER = 'CUST-2002';

/** A suite in which each test gets a server of its own, with the main example and a second customer. */
export function apiSuite(name: string) {
  const tests = suite(name);
  const test = (
    title: string,
    body: (api: TestApi) => Promise<void>,
    options?: Parameters<typeof startTestApi>[0],
  ) =>
    tests(title, async () => {
      const api = await startTestApi(options);
      try {
        await seedExample(api.ledger);
        await seedCustomer(api.ledger, OTHER, [[BOND, '1000', 400]]);
        await body(api);
      } finally {
        await api.close();
      }
    });
  return Object.assign(test, { run: () => tests.run() });
}

/** A subscription of CUSTOMER's that is large enough for RISK-001. Gives its group id. */
export async function raiseAlert({ ledger }: TestApi) {
  return (await resultOf(ledger.trade(subscribe('600000'), CALLER))).group_id;
}

export function assertRefused(answer: Answer, status: number, code: string, what = '') {
  assert.equal([answer.status, answer.body.error_code], [status, code], `${what}: ${answer.text}`);
  assert.is(answer.body.trace_id, answer.headers.get('x-trace-id'));
  assert.ok(answer.body.message);
}
