import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Redis } from 'ioredis';
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { dateOf } from '../../src/domain/dates.js';
import { signToken } from '../../src/interfaces/auth/tokens.js';
import { readSettings } from '../../src/process/settings.js';
import { assertTablesHold, seedWorkload } from '../stack/workload.js';
import { spawnServer, type TestServer } from '../support/cli.js';
import { startEventStore } from '../support/eventstore/index.js';
import { eventually } from '../support/eventually.js';
import { clientOf } from '../support/http.js';
import { openTestLedger } from '../support/ledger.js';
import { BOND, EXAMPLE, STOCK } from '../support/seed.js';
import { findMysql, findRedis } from '../support/services.js';
import { field, go, press, sees } from './acts.js';
import { browserTests, STAFF, type Open } from './browser.js';

/** The conversions of 100 shares that the customer's shares cover. */
const COVERED = 10_000;
const UNKNOWN = 'This trade may or may not have gone through';

const [mysql, redis] = await Promise.all([findMysql(), findRedis()]);
const test = browserTests('console: on EventStoreDB, MySQL and Redis');
const onStack = (title: string, body: (open: Open) => Promise<void>) =>
  mysql && redis ? test(title, body, { demo: false }) : test.skip(title);

/** A load balancer that sends everything to one node, and drops the caller when that node is gone. */
async function startBalancer() {
  const route = { to: '', beforeAnswer: async () => true };
  const server = createServer((request, response) => {
    const { method, headers, url } = request;
    const inner = forward(route.to + url, { method, headers, agent: false }, async (answer) => {
      answer.on('error', () => response.destroy());
      if (url === '/api/simulate/trade' && !(await route.beforeAnswer())) return void response.destroy();
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers));
    });
    request.pipe(inner.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, route, stop: () => server.close().closeAllConnections() };
}

async function startStack() {
  const eventStore = await startEventStore();
  const env: Record<string, string> = {
    ...(await mysql!.newSettings({ migrated: true })),
    ...redis!.newSettings(),
    MYSQL_ADMIN_PASSWORD: '',
    EVENTSTORE_URL: eventStore.url,
    JWT_SECRET: crypto.randomUUID(),
  };
  const ledger = await openTestLedger({ settings: env, now: Date.now });
  await seedWorkload(ledger, ['C1'], COVERED).finally(ledger.close);
  const token = await signToken(readSettings(env), { roles: STAFF, actor: 'staff' });
  const balancer = await startBalancer();
  const nodes: TestServer[] = [];
  const call = clientOf(balancer.url, token);

  async function addNode() {
    const node = await spawnServer(env);
    nodes.push(node);
    const status = () => clientOf(node.url, token)('GET /api/status');
    await eventually(async () => assert.ok((await status()).body.stores.redis.up));
  }

  /** The node that takes requests is killed, and the balancer turns to the other. */
  async function killNode() {
    await nodes.shift()!.stop('SIGKILL');
    balancer.route.to = nodes[0]!.url;
  }

  await Promise.all([addNode(), addNode()]);
  balancer.route.to = nodes[0]!.url;
  return {
    env,
    eventStore,
    balancer,
    call,
    addNode,
    killNode,
    async visit(open: Open, place: string) {
      const page = await open('', { base: `${balancer.url}/#token=${token}`, roles: [] });
      await go(page, place);
      return page;
    },
    async stop() {
      balancer.stop();
      await Promise.all(nodes.map((node) => node.stop('SIGKILL')));
      await eventStore.stop();
    },
  };
}

let started: ReturnType<typeof startStack> | undefined;
const stack = () => (started ??= startStack());
test.after(async () => {
  await (await started)?.stop();
  await Promise.all([mysql?.stop(), redis?.stop()]);
});

async function fillInConversion(page: Page) {
  await field(page, 'Into').selectOption(STOCK);
  await field(page, 'Shares').fill('100');
  await sees(page, '107.88', 'Quote');
}

/** The log and every table hold that many conversions of 100 shares, each once. */
async function assertConverted(count: number) {
  const { call, env } = await stack();
  const groups = (await call('GET /api/customers/C1/trades')).body.items.map((it: any) => it.group_id);
  assert.is(groups.length, count);
  await eventually(() => assertTablesHold(env, groups, COVERED));
}

onStack(
  'a node that dies with the answer unsent leaves one trade, which the other node shows',
  async (open) => {
    const { visit, balancer, killNode } = await stack();
    const page = await visit(open, `trade?customer=C1&from=${BOND}`);
    await fillInConversion(page);
    balancer.route.beforeAnswer = async () => {
      balancer.route.beforeAnswer = async () => true;
      await killNode();
      return false;
    };
    await press(page, 'Trade now');
    await sees(page, '107.88', 'Trade completed');
    await assertConverted(1);
  },
);

onStack(
  'a node that dies in the middle of a trade leaves it unknown, until it is sent again',
  async (open) => {
    const { visit, env, eventStore, addNode, killNode } = await stack();
    await addNode();
    const page = await visit(open, `trade?customer=C1&from=${BOND}`);
    await fillInConversion(page);
    const client = new Redis(env.REDIS_URL!);
    try {
      await eventStore.pause();
      await press(page, 'Trade now');
      const prefix = client.options.keyPrefix!;
      const lock = await eventually(
        async () => (await client.keys(`${prefix}convert:idem:*`))[0]!.slice(prefix.length),
        10_000,
      );
      await killNode();
      await eventStore.resume();
      // What the dead node had sent may still be stored. If it is not, its lock keeps the other node off the key.
      await sees(page, new RegExp(`${UNKNOWN}|Trade completed`));
      await page.reload();
      await sees(page, new RegExp(`${UNKNOWN}|Trade completed`));
      await client.pexpire(lock, 1);
      if (await page.getByText(UNKNOWN).count()) await press(page, 'Send it again');
      await sees(page, '107.88', 'Trade completed');
      await assertConverted(2);
    } finally {
      client.disconnect();
      await eventStore.resume();
    }
  },
);

onStack('on MySQL, a replay finds an altered row, and a repair mends it', async (open) => {
  const { visit, env, call } = await stack();
  const { group_id } = (
    await call('POST /api/simulate/trade', { ...EXAMPLE, customer_id: 'C1', qty: '600000' })
  ).body;
  const legs = `${env.MYSQL_CORE_DATABASE}.core_trade`;
  const amounts = async () =>
    (
      await mysql!.query(`SELECT amount FROM ${legs} WHERE convert_group_id = ? ORDER BY amount`, [group_id])
    ).map(({ amount }) => amount);
  // 618,000.00 less a top-up of 618,000 × (0.008 / 1.008 − 0.003 / 1.003) = 3,056.31.
  await eventually(async () => assert.equal(await amounts(), ['614943.69', '618000.00']));
  await mysql!.query(`UPDATE ${legs} SET amount = 1.23 WHERE convert_group_id = ?`, [group_id]);
  const page = await visit(open, `trades/${group_id}`);
  await sees(page, /core_trade\.amount\s*1\.23\s*618000\.00/, 'Differences found');
  await sees(page, '614,943.69', 'Worked sheet');
  await press(page, 'Repair');
  await sees(page, /Differences mended: 2\..*Proved\./);
  assert.equal(await amounts(), ['614943.69', '618000.00']);
});

onStack(
  'on MySQL, an alert is decided, the report adds up, and Operations names the stores',
  async (open) => {
    const { visit, env } = await stack();
    const page = await visit(open, 'alerts');
    await sees(page, 'A trade of ¥618,000.00 reaches the threshold of ¥500,000.00.');
    await field(page, 'Note').first().fill('卖房所得 🙂');
    await press(page, 'Dismiss');
    await sees(page, /Dismissed\s*Decided by\s*staff/);
    await go(page, 'alerts?status=dismissed');
    await page.reload();
    await sees(page, '卖房所得 🙂');

    const today = dateOf(Date.now());
    await go(page, `report?from=2020-01-01&to=${today}`);
    // 600,200 of the 1,000,000 shares have left. They bought 107.88 twice, and 614,943.69 / 0.95 = 647,309.15.
    await sees(page, /647,524\.91.*600,200\.00.*399,800\.00/, 'Shares');

    await go(page, 'operations');
    await sees(page, /EventStoreDB\s*Up.*MySQL\s*Up.*Redis\s*Up/);
    await sees(page, 'On MySQL, rebuild from the command line', 'Projections');
    assert.is(await page.getByRole('button', { name: /Rebuild/ }).count(), 0);
    await mysql!.query(`DELETE FROM ${env.MYSQL_CORE_DATABASE}.core_holding`);
    await page.reload();
    await sees(page, /Incomplete\s*core_holding/, 'Projections');
  },
);

test.run();
