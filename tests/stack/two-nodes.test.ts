import { Redis } from 'ioredis';
import { createConnection } from 'mysql2/promise';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { groupIdOf } from '../../src/domain/ids.js';
import { signToken } from '../../src/interfaces/auth/tokens.js';
import { readSettings } from '../../src/process/settings.js';
import { spawnServer, type TestServer } from '../support/cli.js';
import { startEventStore, type EventStoreServer } from '../support/eventstore/index.js';
import { eventually } from '../support/eventually.js';
import { clientOf } from '../support/http.js';
import { openTestLedger } from '../support/ledger.js';
import { findMysql, findRedis } from '../support/services.js';
import { assertTablesHold, conversion, seedWorkload } from './workload.js';

const COVERED = 200;

const [mysql, redis] = await Promise.all([findMysql(), findRedis()]);
const tests = suite('two servers on one ledger');
const onStack = mysql && redis ? tests : tests.skip;

let eventStore: EventStoreServer;
let env: Record<string, string>;
let [a, b]: TestServer[] = [];
let staff: string;
const traded = new Set<string>();

const tablesAreExact = () => eventually(() => assertTablesHold(env, [...traded], COVERED));

async function convert(node: TestServer, key: string) {
  const answer = await clientOf(node.url, staff)('POST /api/simulate/trade', conversion('C1', key));
  if (answer.status === 200) traded.add(answer.body.group_id);
  return answer;
}

/** Sends that many new conversions at once, to the nodes in turn, and counts the outcomes. */
async function race(nodes: TestServer[], count: number) {
  const answers = await Promise.all(
    Array.from({ length: count }, (_, n) => convert(nodes[n % nodes.length]!, crypto.randomUUID())),
  );
  const outcomes: Record<string, number> = {};
  for (const { body } of answers) {
    const outcome = body.error_code ?? body.status;
    outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
  }
  return outcomes;
}

/**
 * Signals node A while its transaction has moved the core checkpoint and written some of a batch's rows:
 * a lock on the holdings keeps it there. Node B is paused meanwhile, so that it cannot take the batch.
 */
async function interruptMidBatch(signal: NodeJS.Signals) {
  await tablesAreExact();
  const blocker = await createConnection({
    host: env.MYSQL_HOST,
    port: Number(env.MYSQL_PORT),
    user: env.MYSQL_CORE_RW_USER,
    password: env.MYSQL_CORE_RW_PASSWORD,
    database: env.MYSQL_CORE_DATABASE,
    allowPublicKeyRetrieval: true,
  });
  b.process.kill('SIGSTOP');
  try {
    await blocker.beginTransaction();
    await blocker.query('SELECT 1 FROM core_holding FOR UPDATE');
    assert.equal(await race([a], 10), { completed: 10 });
    const waiting = 'SELECT 1 FROM information_schema.processlist WHERE db = ? AND info LIKE ?';
    await eventually(async () => {
      assert.is((await mysql!.query(waiting, [env.MYSQL_CORE_DATABASE, 'insert%core_holding%'])).length, 1);
    });
    a.process.kill(signal);
  } finally {
    blocker.destroy();
    b.process.kill('SIGCONT');
  }
}

tests.before(async () => {
  if (!mysql || !redis) return;
  eventStore = await startEventStore();
  env = {
    ...(await mysql.newSettings({ migrated: true })),
    ...redis.newSettings(),
    MYSQL_ADMIN_PASSWORD: '',
    EVENTSTORE_URL: eventStore.url,
    JWT_SECRET: crypto.randomUUID(),
    GUARD_RATE_LIMIT_MAX: '4',
    GUARD_RATE_LIMIT_WINDOW_SECONDS: '600',
  };
  const ledger = await openTestLedger({ settings: env, now: Date.now });
  await seedWorkload(ledger, ['C1'], COVERED).finally(ledger.close);
  staff = await signToken(readSettings(env), { roles: ['trader', 'ops'], actor: 'staff' });
  [a, b] = await Promise.all([spawnServer(env), spawnServer(env)]);
  for (const node of [a, b]) {
    const status = () => clientOf(node.url, staff)('GET /api/status');
    await eventually(async () => assert.ok((await status()).body.stores.redis.up));
  }
});
tests.after(async () => {
  await Promise.all([a?.stop('SIGKILL'), b?.stop('SIGKILL')]);
  await Promise.all([eventStore?.stop(), mysql?.stop(), redis?.stop()]);
});

onStack('a key that one node is running gets 202 from the other, and then its result', async () => {
  const client = new Redis(env.REDIS_URL!);
  const group_id = groupIdOf({ ...conversion('C1', 'k'), distributor_id: 'direct' });
  // What a node leaves behind if it dies before it can release the right.
  async function underAnothersLock() {
    await client.set(`convert:idem:${group_id}`, 'another process', 'EX', 600);
    return convert(b, 'k').finally(() => client.del(`convert:idem:${group_id}`));
  }
  try {
    const { status, body } = await underAnothersLock();
    assert.equal([status, body.status, body.group_id], [202, 'processing', group_id]);
    assert.is((await convert(a, 'k')).body.group_id, group_id);
    for (const later of [await convert(b, 'k'), await underAnothersLock()])
      assert.equal([later.status, later.headers.get('idempotent-replayed')], [200, 'true']);
  } finally {
    client.disconnect();
  }
});

onStack("a customer's rate limit is shared by the nodes", async () => {
  const customer = await signToken(readSettings(env), { roles: ['customer'], customerId: 'C1', actor: 'C1' });
  const answers = [];
  for (const node of [a, b, a, b, a, b]) {
    answers.push(await clientOf(node.url, customer)('POST /api/quotes', conversion('C1', 'quote')));
  }
  assert.equal(
    answers.map(({ status }) => status),
    [200, 200, 200, 200, 429, 429],
  );
  assert.ok(Number(answers[5]!.headers.get('retry-after')) > 0);
});

onStack('a node paused in the middle of a batch is overtaken, and does no harm when it wakes', async () => {
  assert.equal(await race([a, b], 40), { completed: 40 });
  await interruptMidBatch('SIGSTOP');
  try {
    assert.equal(await race([b], 20), { completed: 20 });
    await tablesAreExact();
  } finally {
    a.process.kill('SIGCONT');
  }
  assert.equal(await race([a, b], 40), { completed: 40 });
  await tablesAreExact();
});

onStack('a node killed in the middle of a batch leaves nothing half written', async () => {
  await interruptMidBatch('SIGKILL');
  assert.equal(await race([b], 20), { completed: 20 });
  await tablesAreExact();
});

onStack('a new node joins, and the two sell the last shares exactly once', async () => {
  await a.stop('SIGKILL');
  a = await spawnServer(env);
  const left = COVERED - traded.size;
  assert.equal(await race([a, b], left + 25), { completed: left, INSUFFICIENT_SHARES: 25 });
  await tablesAreExact();
});

tests.run();
