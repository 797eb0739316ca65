import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { format } from 'node:util';
import express, { type ErrorRequestHandler, type Express, type Request } from 'express';
import * as assert from 'uvu/assert';
import { createLedger, createRouter } from '../../src/index.js';
import { clientOf, type Client } from '../support/http.js';
import { tempFolder } from '../support/ledger.js';
import { assertHas, convert } from '../support/scenario.js';
import { CUSTOMER, EXAMPLE } from '../support/seed.js';
import { apiSuite, assertRefused } from './fixture.js';

const test = apiSuite('mounted in a host');
const userOf = (request: Request) => JSON.parse(request.get('x-user') ?? 'null');
const as = (user: object) => ({ 'x-user': JSON.stringify(user) });

async function serving(app: Express, body: (call: Client) => Promise<void>) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await body(clientOf(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
  } finally {
    server.close().closeAllConnections();
  }
}

test("a host's middleware, routes and error handler work unchanged around it", async ({
  ledger,
  tokenOf,
}) => {
  const hostErrors: ErrorRequestHandler = (error, _request, response, _next) =>
    void response.status(418).send(error.message);
  const app = express()
    .set('query parser', 'extended')
    .use((_request, response, next) => (response.set('x-host', 'yes'), next()))
    .use(express.json())
    .use('/funds/early', () => assert.unreachable('early'))
    .use('/funds', createRouter(ledger))
    .post('/funds/api/chat', (request, response) => void response.json(request.body))
    .get('/funds/api/fails', () => assert.unreachable('late'))
    .use(hostErrors);
  const bearer = { authorization: `Bearer ${await tokenOf(['trader', 'ops'])}` };
  await serving(app, async (call) => {
    const trade = await call('POST /funds/api/simulate/trade', EXAMPLE, bearer);
    assert.equal([trade.body.in_qty, trade.headers.get('x-host')], ['53456.95', 'yes']);
    assertRefused(await call('POST /funds/api/simulate/trade', EXAMPLE, bearer), 400, 'INSUFFICIENT_SHARES');
    assertRefused(await call('POST /funds/api/orders', [EXAMPLE], bearer), 422, 'VALIDATION_FAILED');
    assertRefused(
      await call('GET /funds/api/groups?status[x]=1', undefined, bearer),
      422,
      'VALIDATION_FAILED',
    );
    const imported = await call(
      'POST /funds/api/import/customers',
      [{ customer_id: 'C-1', name: 'Amy' }],
      bearer,
    );
    assert.is(imported.body.changed, 1);
    assert.equal((await call('GET /funds/openapi.json')).body.servers, [{ url: '/funds' }]);

    const chat = await call('POST /funds/api/chat', { hello: 1 });
    assert.equal([chat.status, chat.body, chat.headers.get('x-trace-id')], [200, { hello: 1 }, null]);
    assertHas(await call('GET /funds/early'), { status: 418, text: 'early' });
    assertHas(await call('GET /funds/api/fails'), { status: 418, text: 'late' });
  });
});

test('without the console, the root stays the host’s, and a body that is not ours stays unread', async ({
  ledger,
}) => {
  const app = express()
    .use(createRouter(ledger, { console: false }))
    .get(['/', '/docs'], (_request, response) => void response.send('host'))
    .post(
      '/api/echo',
      express.text({ type: '*/*' }),
      (request, response) => void response.send(request.body),
    );
  await serving(app, async (call) => {
    assert.equal([(await call('GET /')).text, (await call('GET /docs')).text], ['host', 'host']);
    assert.is((await call('POST /api/echo', '{ not JSON')).text, '{ not JSON');
  });
});

test("the host's context is adapted, and what is missing or unknown gives no rights", async ({ ledger }) => {
  await serving(express().use(createRouter(ledger, { hostContext: userOf })), async (call) => {
    const me = (user: object) => call('GET /api/me', undefined, as({ sub: 'amy', ...user }));
    assert.equal((await me({ permissions: ['ledger:*'] })).body.roles, [
      'trader',
      'auditor',
      'risk_officer',
      'ops',
    ]);
    assert.equal((await me({ roles: ['analyst', 'ops'], permissions: ['ledger:auditor'] })).body.roles, [
      'auditor',
      'ops',
    ]);
    assert.equal(
      (await me({ roles: ['customer'], customer_id: CUSTOMER, permissions: ['ledger:*'] })).body.roles,
      ['customer'],
    );
    for (const user of [
      {},
      { permissions: ['*', 'risk:*', 'ledger:admin'] },
      { roles: 'ops' },
      { roles: ['ops'], agent_type: 'root' },
    ]) {
      assert.equal((await me(user)).body.roles, [], JSON.stringify(user));
      const products = await call('GET /api/products', undefined, as({ sub: 'amy', ...user }));
      assertRefused(products, 403, 'AUTH_FORBIDDEN', JSON.stringify(user));
    }
    assertRefused(await me({ sub: '', roles: ['ops'] }), 401, 'AUTH_INVALID_TOKEN');
    assertRefused(await call('GET /api/me'), 401, 'AUTH_REQUIRED');
  });
});

test("the host's trace id and agent type take the place of the headers", async ({ ledger }) => {
  const user = as({
    sub: 'amy',
    roles: ['trader', 'risk_officer'],
    trace_id: 'host-7',
    agent_type: 'advisor',
  });
  await serving(express().use(createRouter(ledger, { hostContext: userOf })), async (call) => {
    const { body } = await call('POST /api/simulate/trade', convert('1'), { ...user, 'x-trace-id': 'other' });
    assertHas((await ledger.groupEvents(body.group_id))[0]!.metadata, { actor: 'amy', trace_id: 'host-7' });
    assert.is((await call('POST /api/tools/query_holdings', { customer_id: CUSTOMER }, user)).status, 200);
    assertRefused(await call('POST /api/tools/query_alerts', {}, user), 403, 'AUTH_FORBIDDEN');
    assertRefused(
      await call('POST /api/tools/query_alerts', {}, { ...user, 'x-agent-type': 'risk' }),
      403,
      'AUTH_FORBIDDEN',
    );
  });
});

test("a host's own authenticate replaces tokens, and its failure lets nobody in", async ({
  ledger,
  tokenOf,
}) => {
  const authenticate = async (request: Request) => userOf(request);
  const bearer = { authorization: `Bearer ${await tokenOf(['ops'])}` };
  await serving(express().use(createRouter(ledger, { authenticate })), async (call) => {
    assert.equal((await call('GET /api/me', undefined, as({ actor_id: 'amy', roles: ['ops'] }))).body, {
      actor_id: 'amy',
      roles: ['ops'],
      customer_id: null,
      token_type: 'access',
      permissions: [],
      tenant_id: 'default',
      jti: null,
      trace_id: null,
      agent_type: null,
    });
    assertRefused(await call('GET /api/me', undefined, bearer), 401, 'AUTH_REQUIRED');
    assertRefused(await call('GET /api/me', undefined, { 'x-user': '{' }), 500, 'INTERNAL_ERROR');
  });
});

test("a form on another site cannot write with a host's cookie", async ({ ledger }) => {
  const hostContext = () => ({ sub: 'amy', roles: ['ops'] });
  await serving(express().use(createRouter(ledger, { hostContext })), async (call) => {
    const upload = (headers: object) =>
      call('POST /api/import/customers', 'customer_id,name\nC-9,Amy\n', {
        'content-type': 'text/plain',
        ...headers,
      });
    for (const elsewhere of [
      { 'sec-fetch-site': 'cross-site' },
      { 'sec-fetch-site': 'same-site' },
      { origin: 'http://elsewhere.test' },
      { origin: 'null' },
    ]) {
      assertRefused(await upload(elsewhere), 403, 'AUTH_FORBIDDEN');
      assertRefused(await call('POST /api/expirations', undefined, elsewhere), 403, 'AUTH_FORBIDDEN');
    }
    assertRefused(await call('GET /api/customers/C-9'), 404, 'CUSTOMER_NOT_FOUND');

    const allowedByTheHost = { 'sec-fetch-site': 'cross-site', 'content-type': 'text/csv' };
    for (const headers of [allowedByTheHost, { 'sec-fetch-site': 'same-origin' }, {}]) {
      assert.is((await upload(headers)).status, 200);
    }
  });
});

test('a host that logs or copies its ledger shows no secret, and a copy is refused by name', async () => {
  const JWT_SECRET = 'a-secret-that-is-long-enough-to-sign-with';
  const settings = { JWT_SECRET, LEDGER_DATA_DIR: tempFolder(), LOG_LEVEL: 'silent' };
  const ledger = await createLedger({ settings, projections: false });
  await ledger.close();
  assert.not.match(format('%o %j %o', ledger, ledger, { ...ledger }), JWT_SECRET);
  assert.throws(() => createRouter({ ...ledger }), /createLedger resolves to/);
});

test.run();
