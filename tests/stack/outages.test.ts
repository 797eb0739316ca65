import { setTimeout as sleep } from 'node:timers/promises';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';
import { migrate } from '../../src/stores/tables/admin/migrate.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { startMysql, startRedis } from '../support/services.js';
import { spareDatabases } from '../support/services/spare-databases.js';
import { eventually } from '../support/eventually.js';
import { assertTablesHold, conversion, rowsOf, seedWorkload } from './workload.js';

const CUSTOMERS = ['C1', 'C2', 'C3', 'C4'];
const COVERED_EACH = 20_000;

const [mysql, redis] = await Promise.all([startMysql(), startRedis()]);
const databases = mysql && spareDatabases(mysql);
const tests = suite('outages under load');
const onStack = mysql && redis ? tests : tests.skip;
let ledger: TestLedger;
let load: ReturnType<typeof startLoad>;

/** Trading is slower while a test waits for a server, or most of its time would go to trades that show nothing new. */
const PAUSE_MS = { busy: 10, waiting: 250 };

/** Every customer keeps converting until `stop`, which rejects if any trade failed. */
function startLoad() {
  const groupIds: string[] = [];
  let running = true;
  let pauseMs = PAUSE_MS.busy;
  const finished = Promise.all(
    CUSTOMERS.map(async (customer) => {
      for (let n = 0; running && n < COVERED_EACH; n++, await sleep(pauseMs)) {
        const result = await resultOf(ledger.trade(conversion(customer, `key-${n}`)));
        assert.is(result.status, 'completed');
        groupIds.push(result.group_id);
      }
    }),
  );
  finished.catch(() => (running = false));
  return {
    async goesOn(trades = 100) {
      const target = groupIds.length + trades;
      pauseMs = PAUSE_MS.busy;
      await eventually(() => assert.ok(groupIds.length >= target || !running, 'trading has stalled'));
      pauseMs = PAUSE_MS.waiting;
      if (!running) await finished;
    },
    stop: () => ((running = false), finished.then(() => groupIds)),
  };
}

const problemsNow = async () => (await ledger.status()).problems.join('\n');

async function assertCaughtUp() {
  await load.goesOn(40);
  const groupIds = await load.stop();
  await eventually(() => assertTablesHold(ledger.env, groupIds, COVERED_EACH * CUSTOMERS.length));
  await eventually(async () => assert.equal((await ledger.status()).problems, []));
}

tests.before.each(async () => {
  const settings = { ...(await databases!.borrow()), ...redis!.newSettings() };
  ledger = await openTestLedger({ settings, projections: true });
  await seedWorkload(ledger, CUSTOMERS, COVERED_EACH);
  load = startLoad();
  await eventually(async () => assert.ok((await rowsOf(ledger.env, 'core_trade')).length > 0));
});
tests.after.each(async () => {
  await load.stop().catch(() => {});
  await ledger.close();
  databases!.returnAll();
});
tests.after(async () => void (await Promise.all([mysql?.stop(), redis?.stop()])));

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
      if (victims.includes(mysql)) await refusal(ledger.parts.tables.groups(), 'PROJECTION_BEHIND');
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
  const settings = readSettings(ledger.env);
  for (const database of [settings.MYSQL_CORE_DATABASE, settings.MYSQL_AGENT_DATABASE]) {
    await mysql!.query('DROP DATABASE ??', [database]);
  }
  for (const role of ['CORE_RO', 'CORE_RW', 'REFERENCE', 'AGENT'] as const) {
    await mysql!.query('DROP USER ?', [settings[`MYSQL_${role}_USER`]]);
  }
  await mysql!.restart();
  await load.goesOn();
  const problems = await problemsNow();
  assert.match(problems, 'The core projection has stopped: Access denied', problems);
  await migrate(settings);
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
