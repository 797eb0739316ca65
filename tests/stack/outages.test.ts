import { setTimeout as sleep } from 'node:timers/promises';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';
import { migrate } from '../../src/stores/tables/admin/migrate.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { loseEverything, startMysql, startRedis } from '../support/services.js';
import { eventually } from '../support/eventually.js';
import { assertTablesHold, conversion, seedWorkload } from './workload.js';

const CUSTOMERS = ['C1', 'C2', 'C3', 'C4'];
const COVERED_EACH = 20_000;

const [mysql, redis] = await Promise.all([startMysql(), startRedis()]);
const tests = suite('outages under load');
const onStack = mysql && redis ? tests : tests.skip;
let ledger: TestLedger;
let load: ReturnType<typeof startLoad>;
/** One ledger lives through all the outages, and these are all its trades. */
const groupIds: string[] = [];
const keysUsed = new Map(CUSTOMERS.map((customer) => [customer, 0]));

/** Trading is slower while a test waits for a server, or most of its time would go to trades that show nothing new. */
const PAUSE_MS = { busy: 10, waiting: 250 };

/** Every customer keeps converting until `stop`, which rejects if any trade failed. */
function startLoad() {
  let running = true;
  let pauseMs = PAUSE_MS.busy;
  const finished = Promise.all(
    CUSTOMERS.map(async (customer) => {
      for (let n = keysUsed.get(customer)!; running && n < COVERED_EACH; await sleep(pauseMs)) {
        const result = await resultOf(ledger.trade(conversion(customer, `key-${n}`)));
        assert.is(result.status, 'completed');
        groupIds.push(result.group_id);
        keysUsed.set(customer, ++n);
      }
    }),
  );
  finished.catch(() => (running = false));
  return {
    async goesOn(trades = 48) {
      const target = groupIds.length + trades;
      pauseMs = PAUSE_MS.busy;
      await eventually(() => assert.ok(groupIds.length >= target || !running, 'trading has stalled'));
      pauseMs = PAUSE_MS.waiting;
      if (!running) await finished;
    },
    stop: () => ((running = false), finished),
  };
}

const problemsNow = async () => (await ledger.status()).problems.join('\n');

async function assertTablesAreDown() {
  const { tables } = ledger.parts;
  await tables.checkSchema();
  await refusal(tables.groups(), 'PROJECTION_BEHIND');
  for (const { error } of await tables.status()) assert.ok(error);
}

async function assertCaughtUp() {
  await load.goesOn(24);
  await load.stop();
  await eventually(() => ledger.parts.tables.catchUp());
  await assertTablesHold(ledger.env, groupIds, COVERED_EACH * CUSTOMERS.length);
  await eventually(async () => assert.equal((await ledger.status()).problems, []));
}

tests.before(async () => {
  if (!mysql || !redis) return;
  const settings = { ...(await mysql.newSettings({ migrated: true })), ...redis.newSettings() };
  ledger = await openTestLedger({ settings, projections: true });
  await seedWorkload(ledger, CUSTOMERS, COVERED_EACH);
});
tests.before.each(async () => {
  load = startLoad();
  await load.goesOn(CUSTOMERS.length);
  await ledger.parts.tables.catchUp();
});
tests.after.each(async () => void (await load.stop().catch(() => {})));
tests.after(async () => {
  await ledger?.close();
  await Promise.all([mysql?.stop(), redis?.stop()]);
});

for (const [name, victims] of Object.entries({
  MySQL: [mysql],
  Redis: [redis],
  'MySQL and Redis': [mysql, redis],
})) {
  onStack(`with ${name} killed, every trade succeeds, and the tables catch up`, async () => {
    await Promise.all(victims.map((victim) => victim!.kill()));
    try {
      await load.goesOn();
      assert.ok((await ledger.trade(conversion('C1', 'key-0'))).replayed);
      const problems = await problemsNow();
      assert.is(problems.includes('Redis is unreachable'), victims.includes(redis), problems);
      assert.is(problems.includes('The tables are unreachable'), victims.includes(mysql), problems);
      if (victims.includes(mysql)) await assertTablesAreDown();
    } finally {
      await Promise.all(victims.map((victim) => victim!.restart()));
    }
    await assertCaughtUp();
  });
}

onStack('with MySQL and Redis frozen, every trade succeeds, and the tables catch up', async () => {
  for (const server of [mysql, redis]) server!.pause();
  try {
    await load.goesOn();
  } finally {
    for (const server of [mysql, redis]) server!.resume();
  }
  await assertCaughtUp();
});

onStack('with all that MySQL held lost, migrate alone brings it back', async () => {
  await loseEverything(mysql!, ledger.env);
  await load.goesOn();
  const problems = await problemsNow();
  assert.match(problems, 'The core projection has stopped: Access denied', problems);
  await migrate(readSettings(ledger.env));
  await assertCaughtUp();
});

onStack('a dropped table is reported, and the rebuild that status names brings it back', async () => {
  await mysql!.query('DROP TABLE ??.core_holding', [readSettings(ledger.env).MYSQL_CORE_DATABASE]);
  await load.goesOn();
  assert.match(await problemsNow(), /^The core projection has stopped: .*"fund-ledger rebuild core"\.$/);
  await ledger.rebuild({ name: 'core' });
  await assertCaughtUp();
});

tests.run();
