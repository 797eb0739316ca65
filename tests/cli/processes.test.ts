import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { allItems } from '../../src/domain/paging.js';
import { slices } from '../../src/domain/slices.js';
import { runCli, spawnCli, spawnServer, type TestServer } from '../support/cli.js';
import { CUSTOMER } from '../support/seed.js';
import { exampleLedger, inspect } from './example.js';
import { redeemer, type Answer } from './serving.js';

type Env = Awaited<ReturnType<typeof exampleLedger>>;

const CLIENTS = 32;

/** Clients redeem one share at a time until the server is gone. The signal comes with the 300th answer. */
async function loadUntil(signal: NodeJS.Signals, server: TestServer, env: Env) {
  const redeem = await redeemer(env);
  const sent: string[] = [];
  const answers = new Map<string, Answer>();
  let ended: ReturnType<TestServer['stop']> | undefined;
  const client = async () => {
    for (;;) {
      const key = `k-${sent.length}`;
      sent.push(key);
      const answer = await redeem(server.url, key, '1');
      if (!answer) return;
      if (answers.set(key, answer).size === 300) ended = server.stop(signal);
    }
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  assert.ok(ended, server.output.stderr);
  assert.equal([...new Set([...answers.values()].map(({ status }) => status))], [200]);
  return { sent, answers, ended: await ended };
}

async function startSilentServer() {
  const silent = createServer((socket) => socket.on('error', () => undefined).resume());
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  return { silent, port: String((silent.address() as AddressInfo).port) };
}

function storedKeys(env: Env) {
  return inspect(env, async (ledger) => {
    const keys: string[] = [];
    for await (const trade of allItems((page) => ledger.trades(CUSTOMER, page)))
      keys.push(trade.client_request_id);
    return keys.sort();
  });
}

test('50 requests race through two servers for shares that cover 25, and SIGINT ends each with 0', async () => {
  const env = await exampleLedger();
  const servers = await Promise.all([spawnServer(env), spawnServer(env, ['--no-projections'])]);
  const redeem = await redeemer(env);
  const answers = await Promise.all(
    Array.from({ length: 50 }, (_, index) => redeem(servers[index % 2]!.url, `race-${index}`, '2000')),
  );
  for (const { code, stderr } of await Promise.all(servers.map((server) => server.stop('SIGINT'))))
    assert.is(code, 0, stderr);
  const outcomes = answers.map((answer) => answer?.body.error_code ?? answer?.body.status).sort();
  assert.equal(outcomes, [...Array(25).fill('INSUFFICIENT_SHARES'), ...Array(25).fill('completed')]);
  assert.equal((await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items, []);
});

test('after kill -9 under load every acknowledged trade is there, and resending doubles none', async () => {
  const env = await exampleLedger();
  const { sent, answers } = await loadUntil('SIGKILL', await spawnServer(env), env);
  const stored = new Set(await storedKeys(env));
  assert.equal(
    [...answers.keys()].filter((key) => !stored.has(key)),
    [],
  );

  const server = await spawnServer(env);
  const redeem = await redeemer(env);
  const resend = async (key: string) => {
    const again = await redeem(server.url, key, '1');
    assert.equal([again?.status, again?.replayed], [200, stored.has(key)], key);
    if (answers.has(key)) assert.equal(again?.body, answers.get(key)?.body);
  };
  for (const keys of slices(sent, CLIENTS)) await Promise.all(keys.map(resend));
  await server.stop();
  assert.equal(await storedKeys(env), sent.toSorted());
  assert.is(
    (await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items[0]?.qty,
    `${50_000 - sent.length}.00`,
  );
  const verified = await runCli(['verify'], env);
  assert.is(verified.code, 0, verified.stdout);
});

test('SIGTERM under load answers every trade that it stores, and exits 0', async () => {
  const env = await exampleLedger();
  const { answers, ended } = await loadUntil('SIGTERM', await spawnServer(env), env);
  assert.is(ended.code, 0, ended.stderr);
  assert.equal(await storedKeys(env), [...answers.keys()].sort());
});

test('a port in use is refused by name', async () => {
  const { silent, port } = await startSilentServer();
  const { code, stderr } = await runCli(['serve', '--port', port]).finally(() => silent.close());
  assert.is(code, 1);
  assert.match(stderr, /already in use.*--port/);
});

test('SIGINT ends a server that is still waiting for a store', async () => {
  const { silent, port } = await startSilentServer();
  const accounts = ['CORE_RO', 'CORE_RW', 'REFERENCE', 'AGENT'];
  const { process: child, ended } = spawnCli(['serve', '--port', '0'], {
    MYSQL_HOST: '127.0.0.1',
    MYSQL_PORT: port,
    ...Object.fromEntries(accounts.map((account) => [`MYSQL_${account}_PASSWORD`, 'unused'])),
  });
  silent.once('connection', () => child.kill('SIGINT'));
  const { code, stdout, stderr } = await ended.finally(() => silent.close());
  assert.equal([code, stdout], [0, ''], stderr);
});

test.run();
