import { once } from 'node:events';
import { connect } from 'node:net';
import * as assert from 'uvu/assert';
import { startServer } from '../../src/interfaces/http/server.js';
import { LogUnavailableError } from '../../src/stores/log/event-log.js';
import { eventually } from '../support/eventually.js';
import { refusal } from '../support/ledger.js';
import { assertHas, holdingOf, logPosition, redeem } from '../support/scenario.js';
import { EXAMPLE } from '../support/seed.js';
import { apiSuite, assertRefused } from './fixture.js';

const test = apiSuite('the server');
const portOf = (url: string) => Number(new URL(url).port);

test('a busy port is a clear error', async ({ ledger, url }) => {
  const { message } = await refusal(startServer(ledger, { port: portOf(url) }), 'STATE_CONFLICT');
  assert.match(message, `port ${portOf(url)} of 127.0.0.1: it is already in use`);
});

test('closing drops idle connections at once, and finishes the trade that it had accepted', async (api) => {
  const unused = connect(portOf(api.url), '127.0.0.1').resume();
  await once(unused, 'connect');
  await api.nobody('GET /healthz');
  const { trade } = api.ledger;
  let release: (() => void) | undefined;
  api.ledger.trade = (...args) =>
    new Promise<void>((resolve) => (release = resolve)).then(() => trade(...args));
  const answer = api.trader('POST /api/simulate/trade', EXAMPLE);
  await eventually(async () => assert.ok(release));
  const closed = api.server.close();
  await once(unused, 'close');
  assert.instance(await api.nobody('GET /healthz').catch((error) => error), Error);
  release!();
  assert.is((await answer).body.in_qty, '53456.95');
  await closed;
});

test('closing under steady load ends, and every stored trade was answered', async (api) => {
  let answered = 0;
  const callers = Array.from({ length: 8 }, async () => {
    while (await api.trader('POST /api/simulate/trade', redeem('1')).catch(() => false)) answered++;
  });
  await eventually(async () => assert.ok(answered > 50));
  await api.server.close();
  await Promise.all(callers);
  assertHas(await holdingOf(api.ledger), { qty: `${50_000 - answered}.00` });
});

test('a caller who hangs up halfway through a body stores nothing', async (api) => {
  const before = await logPosition(api.ledger);
  const body = JSON.stringify(EXAMPLE);
  const head = [
    'POST /api/simulate/trade HTTP/1.1',
    'Host: localhost',
    `Authorization: Bearer ${await api.tokenOf(['trader'])}`,
    'Content-Type: application/json',
    `Content-Length: ${body.length + 1}`,
  ];
  connect(portOf(api.url), '127.0.0.1')
    .end(`${head.join('\r\n')}\r\n\r\n${body}`)
    .resume();
  await eventually(async () => assert.is(api.logged.at(-1)?.error_code, 'VALIDATION_FAILED'));
  assert.is(await logPosition(api.ledger), before);
});

test('without its log, it is alive but not ready', async ({ ledger, nobody }) => {
  ledger.parts.log.readStream = () => Promise.reject(new LogUnavailableError('down'));
  assert.is((await nobody('GET /healthz')).status, 200);
  assertRefused(await nobody('GET /readyz'), 503, 'LEDGER_UNAVAILABLE');
});

test('a rebuild on MySQL is left to the command line', async ({ ledger, ops }) => {
  Object.assign(ledger.parts.tables, { engine: 'mysql' });
  const answer = await ops('POST /api/rebuild');
  assertRefused(answer, 409, 'STATE_CONFLICT');
  assert.match(answer.body.message, 'fund-ledger rebuild');
});

test.run();
