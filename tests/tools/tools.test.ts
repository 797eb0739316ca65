import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import * as assert from 'uvu/assert';
import { apiSuite, assertRefused, OTHER, raiseAlert } from '../http/fixture.js';
import { CLI_ARGS, runCli, spawnCli } from '../support/cli.js';
import { CALLER, tempFolder } from '../support/ledger.js';
import { redeem, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, EXAMPLE, seedFund } from '../support/seed.js';

const test = apiSuite('tools');
const FOR_ALL = [
  'query_holdings',
  'query_recent_trades',
  'query_movements',
  'query_conversion',
  'query_fund_actions',
  'query_fund_income',
  'query_statement',
];
const agent = (type: string) => ({ 'x-agent-type': type });
const namesOf = (tools: { name: string }[]) => tools.map(({ name }) => name);

test('a caller may use what both its role and its agent type allow', async (api) => {
  await raiseAlert(api);
  for (const type of ['customer', 'advisor', 'analyst']) {
    const { items } = (await api.risk_officer('GET /api/tools', undefined, agent(type))).body;
    assert.equal(namesOf(items), [...FOR_ALL, 'check_suitability']);
    assertRefused(
      await api.risk_officer('POST /api/tools/query_alerts', {}, agent(type)),
      403,
      'AUTH_FORBIDDEN',
    );
    const profile = await api.risk_officer(
      'POST /api/tools/query_profile',
      { customer_id: CUSTOMER },
      agent(type),
    );
    assertRefused(profile, 403, 'AUTH_FORBIDDEN');
  }
  assert.equal(namesOf((await api.ops('GET /api/tools', undefined, agent('risk'))).body.items), [
    ...FOR_ALL,
    'query_register',
  ]);
  assert.is((await api.risk_officer('POST /api/tools/query_alerts', {}, agent('risk'))).body.items.length, 1);
});

test('the agent type, the tool and its arguments must be known', async ({ trader }) => {
  for (const headers of [{}, agent('admin')]) {
    assertRefused(await trader('GET /api/tools', undefined, headers), 401, 'AUTH_AGENT_TYPE_REQUIRED');
    assertRefused(
      await trader('POST /api/tools/quote_trade', EXAMPLE, headers),
      401,
      'AUTH_AGENT_TYPE_REQUIRED',
    );
  }
  assertRefused(await trader('POST /api/tools/constructor', {}, agent('risk')), 404, 'NOT_FOUND');
  for (const wrong of [{ colour: 1 }, { product_id: BOND }, { qty: undefined }]) {
    const answer = await trader('POST /api/tools/quote_trade', { ...EXAMPLE, ...wrong }, agent('risk'));
    assertRefused(answer, 422, 'VALIDATION_FAILED');
  }
});

test('recent trades are totalled in the amount view', async ({ ledger, customer }) => {
  await seedFund(ledger, BOND, { nav: '1.0300', min_hold_qty: '100', min_hold_action: 'force_redeem' });
  await ledger.trade({ ...EXAMPLE, qty: '49950' }, CALLER);
  await ledger.trade(subscribe('1000'), CALLER);
  await ledger.trade(redeem('100'), CALLER);
  await ledger.placeOrder(subscribe('7777'), CALLER);
  const { body } = await customer(
    'POST /api/tools/query_recent_trades',
    { customer_id: CUSTOMER },
    agent('customer'),
  );
  // (49,950 + 50 forced) × 1.03, + 1,000, + 100 × 1.03. The order is still pending.
  assert.equal([body.items.length, body.total_amount], [4, '52603.00']);
});

test(
  "the SDK's own client lists and calls the tools, with the token's rights",
  async ({ ledger, tokenOf }) => {
    const env = {
      ...ledger.env,
      GUARD_RATE_LIMIT_MAX: '5',
      LEDGER_TOKEN: await tokenOf(['customer'], CUSTOMER),
    };
    const client = new Client({ name: 'test', version: '1' });
    await client.connect(
      new StdioClientTransport({
        command: process.execPath,
        args: [...CLI_ARGS, 'mcp'],
        env,
        cwd: tempFolder(),
      }),
    );
    const call = async (name: string, args: object): Promise<any> => {
      const { isError, structuredContent, content } = await client.callTool({ name, arguments: { ...args } });
      assert.equal(JSON.parse((content as any)[0].text), structuredContent);
      return isError ? (structuredContent as any).error_code : structuredContent;
    };
    try {
      const { tools } = await client.listTools();
      assert.equal(namesOf(tools), [...FOR_ALL, 'quote_trade']);
      assert.equal(tools.at(-1)!.inputSchema.required, ['customer_id', 'trade_type']);
      assert.is((await call('query_holdings', { customer_id: CUSTOMER })).items[0].market_value, '51500.00');
      assert.is(await call('query_holdings', { customer_id: OTHER }), 'AUTH_FORBIDDEN');
      assert.is(await call('query_alerts', {}), 'AUTH_FORBIDDEN');
      assert.is(await call('no_such_tool', {}).catch(({ code }) => code), -32602);
      assert.is(await call('query_holdings', {}), 'VALIDATION_FAILED');
      assert.is(await call('query_holdings', { customer_id: CUSTOMER }), 'RATE_LIMITED');
    } finally {
      await client.close();
    }
  },
  { now: Date.now },
);

test(
  'mcp answers what it was asked before its input ended, and needs a valid token',
  async (api) => {
    await raiseAlert(api);
    const { process: child, ended } = spawnCli(['mcp'], {
      ...api.ledger.env,
      LEDGER_TOKEN: await api.tokenOf(['auditor']),
    });
    child.stdin.end(
      `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'query_alerts' } })}\n`,
    );
    const { code, json } = await ended;
    assert.equal([code, json().result.structuredContent.items.length], [0, 1]);
    for (const LEDGER_TOKEN of [undefined, 'nonsense']) {
      const refused = await runCli(['mcp'], { ...api.ledger.env, LEDGER_TOKEN });
      assert.equal([refused.code, refused.stdout], [1, '']);
      assert.match(refused.stderr, /token/);
    }
  },
  { now: Date.now },
);

test.run();
