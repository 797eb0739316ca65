import { join } from 'node:path';
import Database from 'better-sqlite3';
import * as assert from 'uvu/assert';
import { CALLER, resultOf } from '../support/ledger.js';
import { convert, redeem } from '../support/scenario.js';
import { CUSTOMER } from '../support/seed.js';
import { apiSuite, assertRefused, OTHER, raiseAlert } from './fixture.js';

const test = apiSuite('privacy');
const ALERT_CONTENTS = /RISK-00|observed|\bthreshold|Ivan Listed|private note/;

test('a customer gets the same answer about an account that exists and one that does not', async (api) => {
  const { group_id } = await resultOf(api.ledger.placeOrder(redeem('1', { customer_id: OTHER }), CALLER));
  const headers = { 'x-trace-id': 'same', 'x-agent-type': 'customer' };
  const requests = (id: string, group = group_id.replace(OTHER, id)): [string, object?][] => [
    ...['', '/holdings', '/lots', '/trades', '/lots?format=csv'].map((part): [string] => [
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

test.run();
