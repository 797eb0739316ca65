import { Redis } from 'ioredis';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import type { EventLog } from '../../src/stores/log/event-log.js';
import { openLog } from '../../src/stores/open-log.js';
import { readSettings } from '../../src/process/settings.js';
import { eventually } from '../support/eventually.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { BOND, seedCustomer } from '../support/seed.js';
import { findRedis } from '../support/services.js';
import { assertTablesHold, conversion, seedWorkload } from './workload.js';

const redis = await findRedis();
const tests = suite('a ledger with Redis');
const onRedis = redis ? tests : tests.skip;

let slow: TestLedger;
let other: TestLedger;
let client: Redis;
/** The appends of `slow`, each waiting to be let through or refused. */
let held: ((fate: 'through' | 'refused') => void)[];

function holdingAppends(log: EventLog): EventLog {
  return {
    kind: log.kind,
    readStream: log.readStream,
    readAll: log.readAll,
    head: log.head,
    close: log.close,
    async append(...args) {
      const fate = await new Promise((decide) => held.push(decide));
      return fate === 'through' ? log.append(...args) : { status: 'refused', cause: new Error('disk full') };
    },
  };
}

const nextAppend = () => eventually(() => (assert.is(held.length, 1), held.pop()!));

tests.before.each(async () => {
  held = [];
  const settings = redis!.newSettings();
  other = await openTestLedger({ settings });
  slow = await openTestLedger({
    settings: other.env,
    log: holdingAppends(await openLog(readSettings(other.env))),
  });
  client = new Redis(settings.REDIS_URL);
  await seedWorkload(other, ['C1'], 10_000);
  for (const { parts } of [slow, other]) {
    await eventually(async () => assert.is(await parts.coordination.status(), 'up'));
  }
});
tests.after.each(async () => {
  for (const decide of held) decide('refused');
  client.disconnect();
  await Promise.all([slow.close(), other.close()]);
});
tests.after(() => redis?.stop());

onRedis('a key that another node is running is "processing", and later has its result', async () => {
  const first = resultOf(slow.trade(conversion('C1', 'key')));
  const decide = await nextAppend();
  const meanwhile = await other.trade(conversion('C1', 'key'));
  decide('through');
  const result = await first;
  const { group_id } = result;
  assert.equal(meanwhile.result, {
    status: 'processing',
    group_id,
    convert_group_id: group_id,
    client_request_id: 'key',
  });
  assert.equal(await other.trade(conversion('C1', 'key')), { result, replayed: true });
});

onRedis('a completed key has its result, even while a lock on it lingers', async () => {
  const result = await resultOf(other.trade(conversion('C1', 'key')));
  await client.set(`convert:idem:${result.group_id}`, 'of a process that died', 'EX', 3600);
  assert.equal(await slow.trade(conversion('C1', 'key')), { result, replayed: true });
  await refusal(slow.trade({ ...conversion('C1', 'key'), qty: '7.77' }), 'IDEMPOTENCY_KEY_REUSED');
});

onRedis('a lock that expires while its trade is in flight still ends in one trade', async () => {
  const late = slow.trade(conversion('C1', 'key'));
  const decide = await nextAppend();
  const { group_id } = (await other.trade(conversion('C1', 'key'))).result;
  assert.is(await client.pexpire(`convert:idem:${group_id}`, 0), 1);
  const winner = await other.trade(conversion('C1', 'key'));
  decide('through');

  assert.equal([winner.result.status, winner.replayed], ['completed', false]);
  assert.equal(await late, { result: winner.result, replayed: true });
  await other.parts.tables.catchUp();
  await assertTablesHold(other.env, [group_id], 10_000);
});

onRedis(
  'an alert is published once it is durable, and not before, nor for a failed append or a repeat',
  async () => {
    await seedCustomer(other, 'RICH', [[BOND, '600000', 400]]);
    const heard: any[] = [];
    client.on('message', (_channel, text) => heard.push(JSON.parse(text)));
    await client.subscribe(`${client.options.keyPrefix}risk:alerts`);
    /** A node's messages arrive in order, so what it published earlier comes before this marker. */
    async function alertsSoFar() {
      const marker = crypto.randomUUID();
      slow.parts.coordination.publishAlert({ marker });
      await eventually(() => assert.ok(heard.some((message) => message.marker === marker)));
      return heard.filter((message) => message.customer_id === 'RICH');
    }
    const large = { ...conversion('RICH', 'key'), qty: '600000.00' };

    const failing = refusal(slow.trade(large), 'IDEMPOTENCY_UNAVAILABLE');
    (await nextAppend())('refused');
    await failing;
    const trade = resultOf(slow.trade(large));
    const decide = await nextAppend();
    assert.equal(await alertsSoFar(), []);

    decide('through');
    const events = await other.groupEvents((await trade).group_id);
    await slow.trade(large);
    const stored: any = events.find(({ type }) => type === 'RiskAlertRaised')!.data;
    assert.equal(
      (await alertsSoFar()).map(({ alert_id }) => alert_id),
      [stored.alert_id],
    );
  },
);

tests.run();
