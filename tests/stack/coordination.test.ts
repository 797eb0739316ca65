import { Redis } from 'ioredis';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { openCoordination, type Coordination } from '../../src/stores/redis/coordination.js';
import { readSettings } from '../../src/process/settings.js';
import { freePort, startRedis } from '../support/services.js';
import { eventually } from '../support/eventually.js';

const redis = await startRedis();
const tests = suite('coordination');
const onRedis = redis ? tests : tests.skip;
let closers: (() => unknown)[] = [];
let warnings: string[] = [];

async function open(environment: Record<string, string>) {
  const logger = { info() {}, error() {}, warn: (_: object, message: string) => warnings.push(message) };
  const node = await openCoordination(readSettings(environment), logger);
  closers.push(() => node.close());
  return node;
}

const reaches = (node: Coordination, status: string) =>
  eventually(async () => assert.is(await node.status(), status));

async function twoNodes(extra = {}) {
  const settings = { ...redis!.newSettings(), ...extra };
  const [a, b] = [await open(settings), await open(settings)];
  await Promise.all([reaches(a, 'up'), reaches(b, 'up')]);
  const client = new Redis(settings.REDIS_URL).on('error', () => {});
  closers.push(() => client.disconnect());
  return { a, b, client };
}

/** Takes a lock and keeps it until the returned function is called. */
function hold(withLock: Coordination['withRepairLock'], groupId: string) {
  return new Promise<() => Promise<unknown>>((held) => {
    const done = withLock(groupId, () => new Promise<void>((finish) => held(() => (finish(), done))));
  });
}

const work = async () => 'ran';

tests.after.each(async () => {
  await Promise.all(closers.map((close) => close()));
  [closers, warnings] = [[], []];
});
tests.after(() => redis?.stop());

tests('without Redis, work starts at once and the rate limit still holds', async () => {
  const node = await open({ GUARD_RATE_LIMIT_MAX: '1' });
  let started = false;
  void node.withExecutionRight('G', async () => (started = true));
  assert.ok(started);
  assert.is(await node.status(), 'none');
  assert.is(await node.consumeRateLimit('ann'), 0);
  assert.ok((await node.consumeRateLimit('ann')) > 0);
});

tests('with Redis down from the start, work runs and one warning is logged', async () => {
  const node = await open({ REDIS_URL: `redis://127.0.0.1:${await freePort()}`, GUARD_RATE_LIMIT_MAX: '1' });
  node.publishAlert({});
  assert.is(await node.withExecutionRight('G', work), 'ran');
  assert.is(await node.withRepairLock('G', work), 'ran');
  assert.is(await node.consumeRateLimit('ann'), 0);
  assert.ok((await node.consumeRateLimit('ann')) > 0);
  assert.is(await node.status(), 'down');
  assert.is(warnings.length, 1);
});

onRedis('the execution right is shared within a process and withheld from another', async () => {
  const { a, b, client } = await twoNodes({ CONVERT_LOCK_TTL_SECONDS: '600' });
  const release = await hold(a.withExecutionRight, 'G');
  const ttl = await client.ttl('convert:idem:G');
  assert.ok(ttl > 500 && ttl <= 600);
  assert.is(await a.withExecutionRight('G', work), 'ran');
  assert.is(await b.withExecutionRight('G', work), undefined);
  assert.is(await b.withExecutionRight('other', work), 'ran');
  await release();
  assert.is(await b.withExecutionRight('G', work), 'ran');
});

onRedis('calls start in order, even when a later one shares a right that is held already', async () => {
  const { a } = await twoNodes();
  const release = await hold(a.withExecutionRight, 'held');
  const keys = ['x', 'y', 'held', 'x', 'z', 'y'];
  const started: number[] = [];
  await Promise.all(keys.map((key, index) => a.withExecutionRight(key, async () => started.push(index))));
  await release();
  assert.equal(started, [0, 1, 2, 3, 4, 5]);
});

onRedis('a burst of calls is split over commands, and each call gets its own answer', async () => {
  const { a, b, client } = await twoNodes();
  const letGo = await hold(b.withExecutionRight, 'G2345');
  await client.config('RESETSTAT');
  const answers = await Promise.all(
    Array.from({ length: 2500 }, (_, n) => a.withExecutionRight(`G${n}`, work)),
  );
  assert.equal(
    answers.flatMap((answer, n) => (answer === 'ran' ? [] : [n])),
    [2345],
  );
  assert.match(await client.info('commandstats'), 'cmdstat_eval:calls=6,');
  await letGo();
  assert.equal(await client.keys('*'), []);
});

onRedis('work that fails gives its lock back', async () => {
  const { a, b } = await twoNodes();
  for (const lock of ['withExecutionRight', 'withRepairLock'] as const) {
    const failure = new Error('refused');
    assert.is(await a[lock]('G', () => Promise.reject(failure)).catch((error) => error), failure);
    assert.is(await b[lock]('G', work), 'ran');
  }
});

onRedis("a holder whose time ran out does not release its successor's lock", async () => {
  const { a, b, client } = await twoNodes();
  const releaseLate = await hold(a.withExecutionRight, 'G');
  await client.pexpire('convert:idem:G', 0);
  const release = await hold(b.withExecutionRight, 'G');
  await releaseLate();
  assert.is(await a.withExecutionRight('G', work), undefined);
  await release();
});

onRedis('the repair lock has one holder, even within a process', async () => {
  const { a, b, client } = await twoNodes();
  const release = await hold(a.withRepairLock, 'G');
  assert.is(await a.withRepairLock('G', work), undefined);
  assert.is(await b.withRepairLock('G', work), undefined);
  assert.is(await client.exists('convert:rerun:G'), 1);
  assert.is(await b.withExecutionRight('G', work), 'ran');
  await release();
  assert.is(await b.withRepairLock('G', work), 'ran');
});

onRedis("an alert goes to its own ledger's channel, even just before closing", async () => {
  const address = redis!.newSettings().REDIS_URL.split('?')[0]!;
  const client = new Redis(address);
  closers.push(() => client.disconnect());
  const heard: string[][] = [];
  client.on('pmessage', (_pattern, channel, message) => heard.push([channel, message]));
  await client.psubscribe('*');
  for (const [id, query] of ['?keyPrefix=north:', '?keyPrefix=south:', ''].entries()) {
    const node = await open({ REDIS_URL: address + query });
    await reaches(node, 'up');
    node.publishAlert({ id });
    await node.close();
  }
  await client.ping();
  assert.equal(heard, [
    ['north:risk:alerts', '{"id":0}'],
    ['south:risk:alerts', '{"id":1}'],
    ['risk:alerts', '{"id":2}'],
  ]);
});

onRedis('locks that a frozen Redis sets when it thaws are given back', async () => {
  const { a, b, client } = await twoNodes({ CONVERT_LOCK_TTL_SECONDS: '3600' });
  await client.config('RESETSTAT');
  redis!.pause();
  const ran = Promise.all([a.withExecutionRight('G', work), a.withRepairLock('G', work)]);
  assert.equal(await ran.finally(redis!.resume), ['ran', 'ran']);
  await eventually(async () => assert.match(await client.info('commandstats'), 'cmdstat_set:calls=2,'));
  await eventually(async () => assert.is(await client.exists('convert:idem:G', 'convert:rerun:G'), 0));
  assert.is(await b.withExecutionRight('G', work), 'ran');
});

for (const [fail, recover] of [
  ['kill', 'restart'],
  ['pause', 'resume'],
] as const) {
  onRedis(`after a ${fail} each node goes on alone, and after a ${recover} they share again`, async () => {
    const { a, b } = await twoNodes({ GUARD_RATE_LIMIT_MAX: '1' });
    await redis![fail]();
    try {
      assert.is(await a.withExecutionRight('G', () => b.withExecutionRight('G', work)), 'ran');
      assert.is(await a.status(), 'down');
      assert.is(await a.consumeRateLimit('ann'), 0);
      assert.ok((await a.consumeRateLimit('ann')) > 0);
    } finally {
      await redis![recover]();
    }
    await Promise.all([reaches(a, 'up'), reaches(b, 'up')]);
    assert.is(await a.withExecutionRight('H', () => b.withExecutionRight('H', work)), undefined);
    assert.is(await a.consumeRateLimit('bob'), 0);
    assert.ok((await b.consumeRateLimit('bob')) > 0);
  });
}

tests.run();
