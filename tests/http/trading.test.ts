import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import * as assert from 'uvu/assert';
import { LedgerError } from '../../src/domain/errors.js';
import { verbatim } from '../../src/messages/failure.js';
import { assertHas, convert, holdingOf, logPosition, redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, EXAMPLE, seedCustomer, STOCK } from '../support/seed.js';
import { apiSuite, assertRefused } from './fixture.js';

const test = apiSuite('trading over HTTP');
const TRADE = 'POST /api/simulate/trade';
const BATCH = 'POST /api/simulate/trades';

test('the main example, whose actor and trace id reach its events', async ({ trader, auditor }) => {
  const { status, body, headers } = await trader(TRADE, EXAMPLE, { 'x-trace-id': 'trace.A-1' });
  assert.equal([status, body.in_qty, headers.get('x-trace-id')], [200, '53456.95', 'trace.A-1']);
  const { items } = (await auditor(`GET /api/groups/${body.group_id}/events`)).body;
  assertHas(items[0].metadata, { actor: 'trader', trace_id: 'trace.A-1' });
});

test('a trace id that breaks the pattern is replaced', async ({ nobody }) => {
  for (const given of ['has space', 'x'.repeat(65), '']) {
    const { headers } = await nobody('GET /healthz', undefined, { 'x-trace-id': given });
    assert.match(headers.get('x-trace-id')!, /^[\w.-]{16,64}$/);
  }
});

test('a key may come in the header or the body, and they must agree', async ({ trader, ledger }) => {
  const first = await trader(TRADE, convert('100'), { 'idempotency-key': 'k-1' });
  const again = await trader(TRADE, convert('100.00', { client_request_id: 'k-1' }));
  assert.is(again.text, first.text);
  assert.equal(
    [first, again].map(({ headers }) => headers.get('idempotent-replayed')),
    [null, 'true'],
  );
  for (const more of [{}, { client_request_id: 'k-1' }]) {
    assert.is((await trader(TRADE, convert('100', more), { 'idempotency-key': '"k-1"' })).text, first.text);
  }
  const differing = await trader(TRADE, convert('1', { client_request_id: 'k-2' }), {
    'idempotency-key': 'k-3',
  });
  assertRefused(differing, 422, 'VALIDATION_FAILED');
  for (const key of ['', '""', '"k-4', '"k-4", "k-5"']) {
    assertRefused(await trader(TRADE, convert('1'), { 'idempotency-key': key }), 422, 'VALIDATION_FAILED');
  }
  assertRefused(
    await trader(TRADE, convert('1'), { 'idempotency-key': 'k-1' }),
    422,
    'IDEMPOTENCY_KEY_REUSED',
  );
  assertHas(await holdingOf(ledger), { qty: '49900.00' });
});

test('a batch is answered in order, each trade on its own', async ({ trader, ledger }) => {
  const keyed = redeem('30000', { client_request_id: 'twice' });
  const trades = [keyed, null, redeem('20001'), keyed, redeem('1e3'), redeem('20000')];
  const { status, body } = await trader(BATCH, { trades });
  assert.is(status, 200);
  assert.equal(
    body.results.map((result: any) => `${result.status} ${result.body.error_code ?? result.body.actual_qty}`),
    [
      '200 30000.00',
      '422 VALIDATION_FAILED',
      '400 INSUFFICIENT_SHARES',
      '200 30000.00',
      '422 VALIDATION_FAILED',
      '200 20000.00',
    ],
  );
  assert.equal(body.results[3], body.results[0]);
  assert.is(await holdingOf(ledger), undefined);
});

test('a batch of 1,000 shares a few appends, and one of 1,001 is refused whole', async ({
  trader,
  ledger,
}) => {
  const { log } = ledger.parts;
  const append = log.append.bind(log);
  let appends = 0;
  log.append = (...args) => (appends++, append(...args));
  assertRefused(await trader(BATCH, { trades: Array(1001).fill(redeem('1')) }), 413, 'TOO_LARGE');
  assertRefused(
    await trader(BATCH, { trades: [redeem('1')] }, { 'idempotency-key': 'k' }),
    422,
    'VALIDATION_FAILED',
  );
  await trader(BATCH, { trades: Array(1000).fill(redeem('1')) });
  assertHas(await holdingOf(ledger), { qty: '49000.00' });
  assert.ok(appends > 0 && appends < 20, `${appends} appends`);
});

test("a quote is a trader's immediate and a customer's order, and stores nothing", async (api) => {
  const before = await logPosition(api.ledger);
  assertHas((await api.trader('POST /api/quotes', EXAMPLE)).body, { in_qty: '53456.95', estimated: false });
  assertHas((await api.trader('POST /api/quotes', { ...EXAMPLE, dealing: 'order' })).body, {
    estimated: true,
  });
  assertHas((await api.customer('POST /api/quotes', EXAMPLE)).body, { dealing: 'order', estimated: true });
  assertRefused(
    await api.trader('POST /api/quotes', { ...EXAMPLE, dealing: 'soon' }),
    422,
    'VALIDATION_FAILED',
  );
  assert.is(await logPosition(api.ledger), before);
});

test('immediate dealing and discounts are for traders', async ({ customer, trader }) => {
  const discounted = convert('100', { fee_discount: 0 });
  assertRefused(
    await customer('POST /api/quotes', { ...EXAMPLE, dealing: 'immediate' }),
    403,
    'AUTH_FORBIDDEN',
  );
  assertRefused(await customer('POST /api/quotes', discounted), 403, 'AUTH_FORBIDDEN');
  assertRefused(await customer('POST /api/orders', discounted), 403, 'AUTH_FORBIDDEN');
  assertRefused(
    await customer('POST /api/tools/quote_trade', discounted, { 'x-agent-type': 'customer' }),
    403,
    'AUTH_FORBIDDEN',
  );
  assert.is((await trader(TRADE, discounted)).body.diff_fee, '0.00');
});

test('a customer places an order and cancels it', async ({ customer }) => {
  const { status, body } = await customer('POST /api/orders', EXAMPLE);
  assert.equal([status, body.status, body.trade_date], [201, 'pending', '2026-03-02']);
  assert.is((await customer(`POST /api/groups/${body.group_id}/cancel`)).body.status, 'cancelled');
});

test('refusals have their documented statuses and details', async ({ trader, ledger }) => {
  await seedCustomer(ledger, 'CAUTIOUS', [], { risk_level: 'C1' });
  const blocked = await trader(TRADE, {
    customer_id: 'CAUTIOUS',
    trade_type: 'subscribe',
    product_id: STOCK,
    amount: 100,
  });
  assertRefused(blocked, 403, 'SUITABILITY_BLOCKED');
  assertHas(blocked.body, { blocked: true, rule: 'R-02' });
  assertRefused(await trader(TRADE, convert('1', { from_product_id: STOCK })), 400, 'SAME_PRODUCT');
  assertRefused(await trader(TRADE, convert('1', { customer_id: 'NONE' })), 404, 'CUSTOMER_NOT_FOUND');
  assertRefused(await trader('GET /api/groups/nonsense'), 404, 'GROUP_NOT_FOUND');
  assertRefused(await trader('GET /api/nothing'), 404, 'NOT_FOUND');
});

test('an unknown outcome is 202, and a fault is 500 with its cause only in the log', async (api) => {
  const { core } = api.ledger.parts;
  core.execute = () => Promise.reject(new LedgerError('OUTCOME_UNKNOWN', verbatim('Send it again.')));
  const trade = await api.trader(TRADE, convert('1', { client_request_id: 'k' }));
  assert.equal([trade.status, trade.body.status, trade.body.client_request_id], [202, 'processing', 'k']);
  const put = await api.trader(`PUT /api/customers/${CUSTOMER}`, { name: 'x' });
  assert.equal([put.status, put.body.status], [202, 'processing']);
  core.execute = () => Promise.reject(new Error('inner detail'));
  const fault = await api.trader(TRADE, convert('1'));
  assertRefused(fault, 500, 'INTERNAL_ERROR');
  assert.not.match(fault.text, 'inner detail');
  assert.match(api.logged.at(-1)!.cause, 'inner detail');
});

test('with the queues nearly full, a batch is BUSY before its body is parsed', async (api) => {
  const { core } = api.ledger.parts;
  core.waitingJobs = () => 9500;
  const answer = await api.trader(BATCH, '{ not even JSON');
  assertRefused(answer, 503, 'BUSY');
  assert.is(answer.headers.get('retry-after'), '1');
  assert.is((await api.trader(TRADE, convert('1'))).status, 200);
  core.waitingJobs = () => 10_000;
  assertRefused(await api.trader(TRADE, convert('1')), 503, 'BUSY');
  assert.match((await api.nobody('GET /metrics')).text, 'ledger_requests_shed_total 2');
});

test('a batch is BUSY if the queues fill while its body is on the way', async ({ url, tokenOf, ledger }) => {
  const before = await logPosition(ledger);
  const headers = {
    authorization: `Bearer ${await tokenOf(['trader'])}`,
    'content-type': 'application/json',
  };
  const sending = request(`${url}/api/simulate/trades`, { method: 'POST', headers, agent: false });
  const { core } = ledger.parts;
  // The headers find room, and only then is the body sent.
  core.waitingJobs = () => {
    core.waitingJobs = () => 9500;
    sending.end(JSON.stringify({ trades: [convert('1')] }));
    return 0;
  };
  sending.flushHeaders();
  const [response] = await once(sending, 'response');
  assert.equal([response.statusCode, ((await json(response)) as any).error_code], [503, 'BUSY']);
  assert.is(await logPosition(ledger), before);
});

test('metrics count trades by outcome, and name no customer', async ({ trader, nobody, ledger }) => {
  const keyed = convert('1', { client_request_id: 'k' });
  await trader(BATCH, { trades: [keyed, keyed, convert('2'), convert('999999')] });
  await trader('POST /api/orders', convert('1'));
  await trader(`GET /api/customers/${CUSTOMER}`);
  ledger.clock.set('2026-03-10T10:00:00');
  await ledger.parts.tables.catchUp();
  const { text } = await nobody('GET /metrics');
  for (const line of [
    'ledger_trades_total{dealing="immediate",outcome="completed"} 2',
    'ledger_trades_total{dealing="immediate",outcome="replayed"} 1',
    'ledger_trades_total{dealing="immediate",outcome="INSUFFICIENT_SHARES"} 1',
    'ledger_trades_total{dealing="order",outcome="pending"} 1',
    'ledger_http_request_duration_seconds_count{route="GET /api/customers/{id}"} 1',
    'ledger_queue_depth 0',
    'ledger_projection_lag_events{projection="core"} 0',
    'ledger_overdue_orders 1',
  ]) {
    assert.ok(text.split('\n').includes(line), line);
  }
  assert.not.match(text, CUSTOMER);
});

test(
  'customers and tool calls are rate limited, each actor apart, and trading by staff is not',
  async ({ customer, trader }) => {
    const tool = [
      'POST /api/tools/query_holdings',
      { customer_id: CUSTOMER },
      { 'x-agent-type': 'advisor' },
    ] as const;
    for (const client of [customer, trader]) {
      for (let call = 0; call < 3; call++) assert.is((await client(...tool)).status, 200);
      const limited = await client(...tool);
      assertRefused(limited, 429, 'RATE_LIMITED');
      assert.ok(Number(limited.headers.get('retry-after')) > 500);
    }
    assertRefused(await customer('GET /api/products'), 429, 'RATE_LIMITED');
    assert.is((await trader(TRADE, convert('1'))).status, 200);
  },
  { settings: { GUARD_RATE_LIMIT_MAX: '3', GUARD_RATE_LIMIT_WINDOW_SECONDS: '600' } },
);

test('a freeze takes its key from the header too', async ({ ops, ledger }) => {
  const freeze = () =>
    ops(
      `POST /api/customers/${CUSTOMER}/freezes`,
      { product_id: BOND, qty: '10', reason: 'pledge' },
      { 'idempotency-key': 'f-1' },
    );
  assert.is((await freeze()).text, (await freeze()).text);
  assertHas(await holdingOf(ledger), { frozen_qty: '10.00' });
});

test("a group's events page like any list", async ({ trader, auditor }) => {
  const events = `GET /api/groups/${(await trader(TRADE, EXAMPLE)).body.group_id}/events?limit=3`;
  const first = (await auditor(events)).body;
  const second = (await auditor(`${events}&cursor=${first.next}`)).body;
  assert.equal(
    [first.items.length, second.items.map(({ type }: any) => type), second.next],
    [3, ['ConvertCompleted'], null],
  );
});

test(
  "a host's false and 0 are settings, and its null and '' are not",
  async ({ trader, ledger }) => {
    assertRefused(await trader(TRADE, convert('1')), 400, 'IMMEDIATE_NOT_ALLOWED');
    assertHas((await ledger.policy()).policy, {
      CONVERT_CONFIRM_OFFSET_DAYS: 0,
      RISK_CONCENTRATION_FLOOR: '0.00',
      RISK_FREQ_COUNT: 3,
      RISK_PROBE_COUNT: 3,
    });
  },
  {
    settings: {
      CONVERT_ALLOW_IMMEDIATE: false,
      CONVERT_CONFIRM_OFFSET_DAYS: 0,
      RISK_CONCENTRATION_FLOOR: 0,
      RISK_FREQ_COUNT: null,
      RISK_PROBE_COUNT: '',
    },
  },
);

test.run();
