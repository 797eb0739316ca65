import { subscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { startTestApi, type TestApi } from '../support/http.js';
import { BOND, CUSTOMER, seedExample, seedNav } from '../support/seed.js';
import { workbook } from '../imports/support.js';

// CUSTOMER has 1,400 trades, which fill many pages of the log, and 1,150 other customers each have an order.
const OTHERS = Array.from({ length: 1150 }, (_, index) => `C${index}`);
const RATED = { name: 'Somebody', risk_level: 'C5', risk_expires_at: '2999-12-31' };

let api: TestApi;
let token: string;
let firstTrade: string;
let lastTrade: string;
let newestResponse: ServerResponse;
subscribe('http.server.request.start', ({ response }) => (newestResponse = response));

test.before(async () => {
  // Without bookmarks, a dated view of this account is a long read.
  api = await startTestApi({ bookmarkSpacing: Infinity });
  const { ledger } = api;
  token = await api.tokenOf(['ops', 'auditor']);
  await seedExample(ledger);
  await ledger.importFile({
    kind: 'customers',
    content: OTHERS.map((id) => ({ customer_id: id, ...RATED })),
  });
  const buy = (customer_id: string) => ({
    customer_id,
    trade_type: 'subscribe',
    product_id: BOND,
    amount: '100',
  });
  const trades = await Promise.all(Array.from({ length: 1400 }, () => ledger.trade(buy(CUSTOMER))));
  [firstTrade, lastTrade] = [trades[0], trades.at(-1)].map(({ result }) => result.group_id);
  await Promise.all(OTHERS.map((id) => ledger.placeOrder(buy(id))));
  ledger.clock.set('2026-03-09T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.03');
  await ledger.status({ wait: true });
});
test.after(() => api.close());

/** Runs `work`, with the log held at its fourth read while `interrupt` runs. Counts the reads that follow. */
async function readsAfter(interrupt: () => unknown, work: () => Promise<unknown>) {
  const { log } = api.ledger.parts;
  const originals = { readStream: log.readStream, readAll: log.readAll };
  let reads = 0;
  let interrupted: unknown;
  for (const [name, read] of Object.entries(originals)) {
    log[name] = async (...args) => {
      // The log's guard reads single events, on a timer.
      if (args.at(-1) > 1 && ++reads === 4) interrupted = interrupt();
      await interrupted;
      return read.apply(log, args);
    };
  }
  await work().finally(() => Object.assign(log, originals));
  return reads - 4;
}

/** Sends a request that `method` of the ledger serves, and hangs up, or not, while it is being served. */
async function readsOf(method: string, route: string, body: unknown, hangsUp: boolean) {
  const { ledger, url } = api;
  const original = ledger[method];
  const calls: Promise<unknown>[] = [];
  ledger[method] = (...args) => (calls.push(original(...args)), calls.at(-1));
  const client = new AbortController();
  const hangUp = () => hangsUp && (client.abort(), once(newestResponse, 'close'));
  return readsAfter(hangUp, async () => {
    const [verb, path] = route.split(' ');
    const headers = {
      authorization: `Bearer ${token}`,
      'content-type': 'application/json',
      'x-agent-type': 'risk',
    };
    await fetch(url + path, { method: verb, headers, body: JSON.stringify(body), signal: client.signal })
      .then((response) => response.text())
      .catch((error) => assert.is(error.name, 'AbortError'));
    for (const call of calls) await Promise.allSettled([call]).then(() => nextTurn());
    ledger[method] = original;
  });
}

const ACCOUNT = `/api/customers/${CUSTOMER}`;
const RENAMED = OTHERS.map((customer_id) => ({ customer_id, name: 'Somebody else' }));

/** Work stops at the end of a page of the log, or of a chunk of accounts. The last figure allows for that. */
const LONG_READS: [method: string, route: () => string, body: unknown, mostReads: number][] = [
  ['holdings', () => `GET ${ACCOUNT}/holdings?as_of=2026-03-03`, undefined, 2],
  ['lots', () => `GET ${ACCOUNT}/lots?as_of=2026-03-04&format=csv`, undefined, 2],
  ['holdings', () => 'POST /api/tools/query_holdings', { customer_id: CUSTOMER, as_of: '2026-03-05' }, 2],
  ['replay', () => `GET /api/groups/${lastTrade}/replay`, undefined, 2],
  ['replay', () => `GET /api/groups/${firstTrade}/replay`, undefined, 20],
  ['report', () => 'GET /api/report?from=2026-03-01&to=2026-03-09&source=log', undefined, 2],
  ['trades', () => `GET ${ACCOUNT}/trades?format=csv`, undefined, 1100],
  ['importFile', () => 'POST /api/import/customers?dry_run=true', RENAMED, 1100],
  ['confirm', () => 'POST /api/confirmations', { date: '2026-03-02', dry_run: true }, 1100],
  ['expire', () => 'POST /api/expirations', { dry_run: true }, 1100],
];

for (const [index, [method, route, body, mostReads]] of LONG_READS.entries()) {
  const name = `long read ${index + 1}, ${method},`;
  test(`${name} stops reading once its caller has gone`, async () => {
    const abandoned = await readsOf(method, route(), body, true);
    const whole = await readsOf(method, route(), body, false);
    assert.ok(
      abandoned >= 0 && abandoned <= mostReads && whole > mostReads,
      `${abandoned} and ${whole} reads`,
    );
    assert.equal(
      api.logged.filter(({ msg }) => /^request/.test(msg)),
      [],
    );
  });
}

test('reconcile stops, in the log and in a workbook, and rejects with the reason', async () => {
  const [controller, reason] = [new AbortController(), new Error('No longer wanted')];
  const reconcile = async (content) =>
    assert.is(
      await api.ledger.reconcile(content, { signal: controller.signal }).catch((error) => error),
      reason,
    );
  const rows = [{ customer_id: CUSTOMER, product_id: BOND, qty: '1' }];
  assert.ok(
    (await readsAfter(
      () => controller.abort(reason),
      () => reconcile(rows),
    )) <= 2,
  );
  await reconcile(workbook({ Sheet: [['not the columns']] }));
});

test('a caller who leaves does not cut short the load that another waits for', async () => {
  const other = await startTestApi({
    settings: api.ledger.env,
    now: api.ledger.clock.now,
    bookmarkSpacing: Infinity,
  });
  const controller = new AbortController();
  const asOf = { as_of: '2026-03-09' };
  const leaving = other.ledger
    .holdings(CUSTOMER, asOf, { signal: controller.signal })
    .catch(({ name }) => name);
  const staying = other.ledger.holdings(CUSTOMER, asOf);
  await nextTurn();
  controller.abort();
  // 100 ÷ 1.003 = 99.70 buys 96.80 shares at 1.03, 1,400 times, on top of 50,000.
  assert.equal([await leaving, (await staying).items[0].qty], ['AbortError', '185520.00']);
  await other.close();
});

test('an import and a day-end run are finished although their caller has gone', async () => {
  await readsOf('importFile', 'POST /api/import/customers', RENAMED, true);
  assert.is((await api.ledger.importFile({ kind: 'customers', content: RENAMED, dryRun: true })).changed, 0);
  await readsOf('confirm', 'POST /api/confirmations', { date: '2026-03-02' }, true);
  const { confirmed, pending } = await api.ledger.confirm({ date: '2026-03-02', dry_run: true });
  assert.equal([confirmed, pending], [0, []]);
});

test.run();
