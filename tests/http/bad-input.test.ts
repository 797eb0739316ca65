import { gzipSync } from 'node:zlib';
import * as assert from 'uvu/assert';
import { convert, logPosition } from '../support/scenario.js';
import { BOND, CUSTOMER, EXAMPLE } from '../support/seed.js';
import { apiSuite, assertRefused } from './fixture.js';

const test = apiSuite('bad input');
const TRADE = 'POST /api/simulate/trade';
const NESTED = '['.repeat(30_000) + ']'.repeat(30_000);
const GOOD = JSON.stringify(EXAMPLE);

const INVALID: [field: string, route: string, body?: unknown, headers?: Record<string, string>][] = [
  ['body', TRADE, '{"qty": '],
  ['body', TRADE, 'null'],
  ['body', TRADE, '"text"'],
  ['body', TRADE, [EXAMPLE]],
  ['body', TRADE, NESTED],
  ['body', TRADE, Buffer.from([0x7b, 0x22, 0xd5, 0xc5, 0x22, 0x3a, 0x31, 0x7d])],
  ['trade_type', TRADE],
  ['trade_type', TRADE, { ...EXAMPLE, trade_type: 'gift' }],
  ['qty', TRADE, GOOD.replace('"50000.00"', NESTED)],
  ...['1e3', '1.005', '-1', '0', '0x10', 'NaN', '1000000000000', true, null, {}].map(
    (qty): [string, string, object] => ['qty', TRADE, { ...EXAMPLE, qty }],
  ),
  ['customer_id', TRADE, { ...EXAMPLE, customer_id: 1001 }],
  ['colour', TRADE, { ...EXAMPLE, colour: 'red' }],
  ['__proto__', TRADE, GOOD.replace('{', '{"__proto__":{"x":1},')],
  ['dealing', 'POST /api/orders', { ...EXAMPLE, dealing: 'order' }],
  ['dry_run', `${TRADE}?dry_run=true`, EXAMPLE],
  ['Content-Type', TRADE, GOOD, { 'content-type': 'application/x-www-form-urlencoded' }],
  ['Content-Encoding', TRADE, gzipSync(GOOD), { 'content-encoding': 'gzip' }],
  ['trades', 'POST /api/simulate/trades', { trades: EXAMPLE }],
  ['extra', 'POST /api/simulate/trades', { trades: [EXAMPLE], extra: 1 }],
  ['why', 'POST /api/groups/G/cancel', { why: 'x' }],
  ['name', `PUT /api/customers/${CUSTOMER}`, { name: 'x'.repeat(201) }],
  ['path', 'GET /api/customers/%E0%A4%A'],
  ['customer_id', 'GET /api/customers/a%2Fb'],
  ['limit', 'GET /api/products?limit=1001'],
  ['limit', 'GET /api/products?limit=1&limit=2'],
  ['cursor', 'GET /api/groups?cursor=%zz'],
  ['as_of', `GET /api/customers/${CUSTOMER}/lots?as_of=2026-02-30`],
  ['format', 'GET /api/groups?format=xml'],
  ['sort', 'GET /api/groups?format=csv&sort=1'],
];

test('gets VALIDATION_FAILED, which names the field, and stores nothing', async ({ trader, ledger }) => {
  const before = await logPosition(ledger);
  for (const [field, route, body, headers] of INVALID) {
    const answer = await trader(route, body, headers);
    assertRefused(answer, 422, 'VALIDATION_FAILED', `${field} in ${route}`);
    assert.is(answer.body.fields[0].field, field, answer.text);
  }
  assert.is(await logPosition(ledger), before);
});

test('a route whose only parameter is the format refuses any other', async ({ ops }) => {
  const route = `GET /api/products/${BOND}/correction`;
  for (const query of ['as_of=2026-03-02', 'format=csv&as_of=2026-03-02'])
    assertRefused(await ops(`${route}?${query}`), 422, 'VALIDATION_FAILED');
  assert.is((await ops(`${route}?format=csv`)).status, 200);
});

test('a body may fill its limit and no more, whether or not it states its length', async (api) => {
  const padded = (bytes: number) => JSON.stringify(convert('1')).padEnd(bytes);
  const before = await logPosition(api.ledger);
  assertRefused(await api.trader(TRADE, padded(65_537)), 413, 'TOO_LARGE');
  assertRefused(
    await api.trader('POST /api/simulate/trades', '{"trades":[]}'.padEnd(5_000_000)),
    413,
    'TOO_LARGE',
  );
  const chunked = await fetch(`${api.url}/api/simulate/trade`, {
    method: 'POST',
    headers: { authorization: `Bearer ${await api.tokenOf(['trader'])}`, 'content-type': 'application/json' },
    body: new Blob([padded(1_000_000)]).stream(),
    duplex: 'half',
  });
  assert.equal([chunked.status, ((await chunked.json()) as any).error_code], [413, 'TOO_LARGE']);
  assert.is(await logPosition(api.ledger), before);
  assert.is((await api.trader(TRADE, padded(65_536))).status, 200);
});

test.run();
