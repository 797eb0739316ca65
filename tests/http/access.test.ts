import { SignJWT } from 'jose';
import * as assert from 'uvu/assert';
import { secretOf } from '../../src/interfaces/auth/secret.js';
import { ENDPOINTS } from '../../src/interfaces/http/route-table.js';
import { TOOLS } from '../../src/interfaces/tools/tools.js';
import { clientOf, type Client, type TestApi } from '../support/http.js';
import { logPosition } from '../support/scenario.js';
import { addressOf, CALLERS, everyRoute } from './every-route.js';
import { schemaChecker } from './schema-checker.js';
import { apiSuite, assertRefused, OTHER } from './fixture.js';

const test = apiSuite('access');
const AGENT = { 'x-agent-type': 'risk' };

async function clientsOf(api: TestApi): Promise<Record<string, Client>> {
  const unknownRole = await new SignJWT({ sub: 'root', roles: ['admin'], permissions: ['ledger:*'] })
    .setProtectedHeader({ alg: 'HS256' })
    .setExpirationTime('1h')
    .sign(secretOf(api.ledger.parts.settings));
  const { trader, auditor, risk_officer, ops, customer, nobody } = api;
  const [stranger, unknown] = [await api.as(['customer'], OTHER), clientOf(api.url, unknownRole)];
  return { trader, auditor, risk_officer, ops, customer, nobody, stranger, unknown };
}

test('the table below has every route and every tool', async (api) => {
  const { routes, tools } = await everyRoute(api);
  assert.equal(
    [...new Set([...routes, ...tools].map(([route]) => route))].sort(),
    ENDPOINTS.map(({ method, path }) => `${method.toUpperCase()} ${path}`).sort(),
  );
  assert.equal(
    tools.map(([, , request]) => request?.at?.[0]),
    TOOLS.map(({ name }) => name),
  );
});

test('everyone who is not listed is refused, and stores nothing', async (api) => {
  const { routes, tools } = await everyRoute(api);
  const clients = await clientsOf(api);
  const before = await logPosition(api.ledger);
  for (const row of [...routes, ...tools]) {
    const [, allowed, request] = row;
    for (const who of CALLERS.filter((each) => !allowed.split(' ').includes(each))) {
      const answer = await clients[who]!(addressOf(row), request?.body, AGENT);
      const [status, code] = who === 'nobody' ? [401, 'AUTH_REQUIRED'] : [403, 'AUTH_FORBIDDEN'];
      assertRefused(answer, status, code, `${who} ${addressOf(row)}`);
    }
  }
  assert.is(await logPosition(api.ledger), before);
});

test('everyone who is listed is served, as the OpenAPI document says, and no customer hears of an alert', async (api) => {
  const { routes, tools } = await everyRoute(api);
  const clients = await clientsOf(api);
  const { paths, components } = (await api.nobody('GET /openapi.json')).body;
  const fits = schemaChecker(components);
  for (const row of [...routes, ...tools]) {
    const [route, allowed, request] = row;
    const [method, path] = route.split(' ') as [string, string];
    const { responses } = paths[path][method.toLowerCase()];
    for (const who of allowed.split(' ')) {
      const before = await logPosition(api.ledger);
      const { status, headers, body, text } = await clients[who]!(addressOf(row), request?.body, AGENT);
      const what = `${who} ${addressOf(row)}: ${text.slice(0, 300)}`;
      assert.ok(status === 200 || status === 201, what);
      const { schema } = responses[status].content[headers.get('content-type')!.split(';')[0]!];
      fits(schema, body, what);
      if (who === 'customer' && path.startsWith('/api')) assert.not.match(text, /alert|ALT-|RISK-0/i, what);
      if (who === 'auditor' || path.startsWith('/api/tools'))
        assert.is(await logPosition(api.ledger), before, what);
    }
    const refused = await clients.nobody!(addressOf(row), request?.body);
    if (refused.status === 200) continue;
    fits(responses[401].content['application/json'].schema, refused.body, route);
  }
});

test.run();
