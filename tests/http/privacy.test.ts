import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as assert from 'uvu/assert';
import { CALLER, resultOf } from '../support/ledger.js';
import { convert, redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, seedDistributors, seedNav } from '../support/seed.js';
import { apiSuite, assertRefused, OTHER, raiseAlert } from './fixture.js';

const test = apiSuite('privacy');
const ALERT_CONTENTS = /RISK-00|observed|\bthreshold|Ivan Listed|private note/;

test('a customer gets the same answer about an account that exists and one that does not', async (api) => {
  const { group_id } = await resultOf(api.ledger.placeOrder(redeem('1', { customer_id: OTHER }), CALLER));
  const headers = { 'x-trace-id': 'same', 'x-agent-type': 'customer' };
  const requests = (id: string, group = group_id.replace(OTHER, id)): [string, object?][] => [
    ...['', '/holdings', '/lots', '/trades', '/movements', '/lots?format=csv'].map((part): [string] => [
      `GET /api/customers/${id}${part}`,
    ]),
    [`GET /api/groups/${group}`],
    [`POST /api/groups/${group}/cancel`],
    ['POST /api/orders', convert('1', { customer_id: id })],
    ['POST /api/quotes', convert('1', { customer_id: id })],
    ['POST /api/tools/query_holdings', { customer_id: id }],
    ['POST /api/tools/query_conversion', { group_id: group }],
  ];
  const answers = (id: string) =>
    Promise.all(requests(id).map(([route, body]) => api.customer(route, body, headers)));
  const [existing, missing] = [await answers(OTHER), await answers('CUST-NONE')];
  existing.forEach((answer, index) => {
    assertRefused(answer, 403, 'AUTH_FORBIDDEN');
    assert.is(answer.text, missing[index]!.text);
  });
  assertRefused(
    await api.customer('POST /api/orders', convert('1', { customer_id: [OTHER] })),
    422,
    'VALIDATION_FAILED',
  );
});

test("a staff role that only reads does not widen a customer's right to trade", async (api) => {
  const both = await api.as(['customer', 'auditor'], CUSTOMER);
  assert.is((await both(`GET /api/customers/${OTHER}`)).status, 200);
  assertRefused(await both('POST /api/orders', convert('1', { customer_id: OTHER })), 403, 'AUTH_FORBIDDEN');
});

test('neither party to a transfer learns anything of the other', async (api) => {
  await seedDistributors(api.ledger, 'BANK');
  const { freeze_id } = await api.ledger.freeze(CUSTOMER, { product_id: BOND, qty: '10', reason: 'a debt' });
  const { result } = await api.ledger.transfer({
    from_customer_id: CUSTOMER,
    to_customer_id: OTHER,
    to_distributor_id: 'BANK',
    product_id: BOND,
    qty: '10',
    reason: 'court',
    freeze_id,
    client_request_id: 'case-17',
  });
  const parties = [
    [CUSTOMER, result.transfer_id, /CUST-2002|BANK|case-17|FRZ-/],
    [OTHER, result.receipt_id, /CUST-1001|direct|case-17|FRZ-/],
  ] as const;
  for (const [id, group_id, secrets] of parties) {
    const party = await api.as(['customer'], id);
    for (const { text } of [
      await party(`GET /api/groups/${group_id}`),
      await party(`GET /api/customers/${id}/movements`),
      await party('POST /api/tools/query_conversion', { group_id }, { 'x-agent-type': 'customer' }),
    ]) {
      assert.match(text, /"qty":"-?10\.00"/);
      assert.not.match(text, secrets);
    }
    assert.match((await api.trader(`GET /api/groups/${group_id}`)).text, secrets);
  }
});

test('a customer sees that a trade was reversed, and never why', async (api) => {
  const { ledger } = api;
  const order = redeem('10', { client_request_id: 'o-1' });
  const { group_id } = (await api.customer('POST /api/orders', order)).body;
  ledger.clock.set('2026-03-02T18:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0300');
  await ledger.confirm({ date: '2026-03-02' });
  await api.ops(`POST /api/groups/${group_id}/reverse`, { reason: 'suspected fraud' });
  const requests: [string, object?][] = [
    [`GET /api/groups/${group_id}`],
    [`GET /api/customers/${CUSTOMER}/trades`],
    [`GET /api/customers/${CUSTOMER}/trades?format=csv`],
    ['POST /api/orders', order],
    ['POST /api/tools/query_conversion', { group_id }],
    ['POST /api/tools/query_recent_trades', { customer_id: CUSTOMER }],
  ];
  for (const [route, body] of requests) {
    const { text } = await api.customer(route, body, { 'x-agent-type': 'customer' });
    assert.match(text, /\breversed\b/, route);
    assert.not.match(text, 'fraud', route);
    assert.match((await api.trader(route, body, { 'x-agent-type': 'advisor' })).text, 'fraud', route);
  }
});

test('only an auditor or a risk officer reads what an alert or the watch list says', async (api) => {
  const { ledger } = api;
  const group = await raiseAlert(api);
  const [alert] = (await ledger.alerts()).items;
  await ledger.handleAlert(alert!.alert_id, { decision: 'confirmed', note: 'private note' }, CALLER);
  const entries = [{ entry_id: 'W1', name: 'Ivan Listed', aliases: [], list: null, active: true }];
  await ledger.parts.core.changeCatalog(CALLER, () => [{ type: 'WatchlistUpdated', data: { entries } }]);
  const opsAndRisk = await api.as(['ops', 'risk_officer']);
  for (const route of [
    `GET /api/groups/${group}/events`,
    `GET /api/groups/${group}/replay`,
    'GET /api/events',
  ]) {
    const { text } = await api.ops(route);
    assert.match(text, /"type":"RiskAlertRaised","data":null/);
    assert.match(text, /"type":"LotCredited","data":\{/);
    assert.not.match(text, ALERT_CONTENTS);
    assert.match((await api.auditor(route)).text, ALERT_CONTENTS);
    assert.match((await opsAndRisk(route)).text, ALERT_CONTENTS);
  }
});

test("operations cannot read the watch list through an import's old values", async (api) => {
  await api.ledger.importFile({ kind: 'watchlist', content: [{ entry_id: 'W2', name: 'Olga Listed' }] });
  const preview = ['POST /api/import/watchlist?dry_run=true', [{ entry_id: 'W2', name: 'Anyone' }]] as const;
  const { body, text } = await api.ops(...preview);
  assert.is(body.overwritten, 1);
  assert.not.match(text, 'Olga');
  assert.match((await (await api.as(['ops', 'risk_officer']))(...preview)).text, 'Olga Listed');
});

test("operations cannot read an alert through a replay's or a repair's differences", async (api) => {
  const group = await raiseAlert(api);
  await api.ledger.parts.tables.catchUp();
  const db = new Database(join(api.ledger.env.LEDGER_DATA_DIR, 'agent.db'));
  db.exec("UPDATE risk_alert SET rules = '[]'; DELETE FROM risk_alert_rule").close();
  assert.match(
    JSON.stringify((await api.auditor(`GET /api/groups/${group}/replay`)).body.differences),
    ALERT_CONTENTS,
  );
  const replay = await api.ops(`GET /api/groups/${group}/replay`);
  assert.is(replay.body.ok, false);
  assert.not.match(replay.text, ALERT_CONTENTS);
  const repair = await api.ops(`POST /api/groups/${group}/repair`);
  assert.ok(repair.body.written.length > 0);
  assert.not.match(repair.text, ALERT_CONTENTS);
});

test('the log has refusals, tool calls and repairs with actor and trace id, and no success, token or name', async (api) => {
  const traced = (id: string) => ({ 'x-trace-id': id, 'x-agent-type': 'advisor' });
  const { body } = await api.trader('POST /api/simulate/trade', convert('100'), traced('t-0'));
  await api.trader('POST /api/simulate/trade', convert('999999'), traced('t-1'));
  await api.auditor('POST /api/tools/query_holdings', { customer_id: CUSTOMER }, traced('t-2'));
  await api.ops(`POST /api/groups/${body.group_id}/repair`, undefined, traced('t-3'));
  await api.ops(`PUT /api/customers/${CUSTOMER}`, { name: '王小明', 王小明: 1 }, traced('t-4'));
  assert.equal(
    api.logged.map(({ msg, actor, trace_id, error_code, tool }) => [
      trace_id,
      actor,
      msg,
      error_code ?? tool,
    ]),
    [
      ['t-1', 'trader', 'request refused', 'INSUFFICIENT_SHARES'],
      ['t-2', 'auditor', 'tool called', 'query_holdings'],
      ['t-3', 'ops', 'group repaired', undefined],
      ['t-4', 'ops', 'request refused', 'VALIDATION_FAILED'],
    ],
  );
  assert.not.match(JSON.stringify(api.logged), /王小明|eyJ/);
});

test('only staff search by name, and a search is never logged', async (api) => {
  await api.ledger.putCustomer(CUSTOMER, { name: '王小明' });
  const search = 'GET /api/customers?search=小明';
  assert.is((await api.trader(search)).body.items[0].customer_id, CUSTOMER);
  assert.is((await api.customer(search)).status, 403);
  assert.is((await api.trader(`${search}&limit=0`)).status, 422);
  assert.not.match(JSON.stringify(api.logged), /小明|%E5/);
});

test.run();
