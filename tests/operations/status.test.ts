import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import * as assert from 'uvu/assert';
import { RESTORE_STREAM } from '../../src/domain/streams.js';
import { NO_STREAM } from '../../src/stores/log/event-log.js';
import { statusSchema } from '../../src/features/operations/status-schema.js';
import { startEventStore } from '../support/eventstore/index.js';
import { refusal } from '../support/ledger.js';
import { LOADER_ARGS } from '../support/node.js';
import { seedExample } from '../support/seed.js';
import { findMysql, freePort } from '../support/services.js';
import { withDatabase } from '../support/tables.js';
import { convert, onBothEngines, seedHistory, type Rig } from './support.js';

const test = onBothEngines('status', await findMysql());

/** Every status must fit the schema that the API publishes. */
async function statusOf({ ledger }: Rig, options?: { wait: boolean }) {
  const status = await ledger.status(options);
  assert.equal(statusSchema.parse(status), status);
  return status;
}

test('lag is counted and is no problem, and waiting ends it', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await statusOf(rig, { wait: true });
  const events = await rig.ledger.groupEvents(await convert(rig.ledger));
  const behind = await statusOf(rig);
  assert.equal(
    [behind.ok, ...behind.projections.map(({ lag }) => lag)],
    [true, ...Array(3).fill(events.length)],
  );
  const current = await statusOf(rig, { wait: true });
  assert.equal(
    current.projections.map(({ lag, error }) => [lag, error]),
    Array(3).fill([0, null]),
  );
  assert.equal(current.stores, {
    log: { kind: 'embedded', up: true, error: null, error_i18n: null },
    tables: { kind: rig.mysql ? 'mysql' : 'sqlite', up: true, error: null, error_i18n: null },
    redis: null,
  });
});

test('failed risk checks and overdue orders are counted, with what to run', async (open) => {
  const rig = await open({ riskRules: () => assert.unreachable('the rules are down') as never });
  await seedHistory(rig.ledger);
  // Monday's order is to be confirmed on Tuesday, and has all of Wednesday as its 24 hours of grace.
  rig.ledger.clock.set('2026-03-04T23:59:59');
  const inTime = await statusOf(rig, { wait: true });
  assert.equal([inTime.failed_risk_checks, inTime.pending_orders, inTime.overdue_orders], [3, 1, 0]);
  rig.ledger.clock.set('2026-03-05T00:00:01');
  const late = await statusOf(rig);
  assert.equal([late.ok, late.overdue_orders], [false, 1]);
  assert.match(late.problems.join('\n'), /replay --failed --repair.*\n.*fund-ledger expire/);
});

test('a lost table and a foreign checkpoint each stop their own projection', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.catchUp();
  await rig.sql('DROP TABLE core_holding');
  await rig.sql("UPDATE risk_checkpoint SET hash = 'other'");
  const { stores, projections, problems } = await statusOf(rig, { wait: true });
  assert.equal([stores.tables.up, projections[1]?.error, problems.length], [true, null, 2]);
  assert.match(problems[0]!, /core_holding.*fund-ledger rebuild core/);
  assert.match(problems[1]!, /another log.*fund-ledger rebuild risk/);
});

test('a write that failed is shown, in any process, until one succeeds', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.catchUp();
  await rig.sql(
    rig.mysql
      ? 'ALTER TABLE core_trade ADD CONSTRAINT no_small CHECK (qty <> 100)'
      : "CREATE TRIGGER t BEFORE INSERT ON core_trade BEGIN SELECT RAISE(ABORT, 'no_small'); END",
  );
  await convert(rig.ledger);
  const { projections, problems } = await statusOf(rig, { wait: true });
  assert.equal([...projections.map(({ lag }) => lag === 0), problems.length], [false, true, true, 1]);
  assert.match(problems[0]!, /^The core projection has stopped: .*no_small/);
  assert.equal((await statusOf(await open({ settings: rig.ledger.env }))).problems, problems);
  await withDatabase(rig.ledger.parts.settings, 'core', (db) =>
    db.raw(rig.mysql ? 'ALTER TABLE core_trade DROP CONSTRAINT no_small' : 'DROP TRIGGER t'),
  );
  await rig.catchUp();
  await convert(rig.ledger);
  assert.equal((await statusOf(rig)).problems, []);
});

test('a peer that keeps the lock on the tables is shown', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.catchUp();
  await withDatabase(rig.ledger.parts.settings, 'agent', (db) =>
    db.transaction(async (peer) => {
      await peer('risk_checkpoint').update({ id: 1 });
      const { problems } = await statusOf(rig);
      assert.match(
        problems.join('\n'),
        /^The risk projection has stopped: Another process holds the lock.*$/,
      );
    }),
  );
  assert.equal((await statusOf(rig)).problems, []);
});

test.on('SQLite', 'a projection that nobody moves is shown to a node that relies on it', async (open) => {
  const rig = await open({ projections: 'elsewhere' });
  await seedExample(rig.ledger);
  const { problems } = await statusOf(rig);
  assert.equal(
    problems.map((problem) => /does not move/.test(problem)),
    [true, true, true],
  );
});

test.on('SQLite', 'tables whose files cannot grow are shown', async (open) => {
  const rig = await open();
  await seedHistory(rig.ledger);
  await rig.catchUp();
  // A limit on the size of files stands for a full disk: the tables' journals are already longer.
  const probe = `
    import { readSettings } from ${JSON.stringify(import.meta.resolve('../../src/process/settings.js'))};
    import { probeTables } from ${JSON.stringify(import.meta.resolve('../../src/stores/tables/probe.js'))};
    console.log((await probeTables(readSettings(process.env), Promise.resolve(undefined))).damage.risk);`;
  const node = [process.execPath, ...LOADER_ARGS, '--input-type=module', '--eval', probe];
  const env = { ...process.env, ...rig.ledger.env, TSX_DISABLE_CACHE: '1' };
  const { stdout } = await promisify(execFile)('sh', ['-c', 'ulimit -f 64; exec "$@"', 'sh', ...node], {
    env,
  });
  assert.match(stdout, 'tables.unwritable');
});

test.on('MySQL', 'a refused account is told apart from an outage', async (open) => {
  const { stores, problems } = await statusOf(await open({ settings: { MYSQL_AGENT_PASSWORD: 'wrong' } }));
  assert.equal([stores.tables.up, problems.length], [true, 1]);
  assert.match(problems[0]!, /risk projection.*Check the MYSQL_ settings/);
});

test.on('MySQL', 'MySQL and Redis are shown as down, and the ledger is still ready', async (open) => {
  const port = await freePort();
  const rig = await open({ settings: { MYSQL_PORT: String(port), REDIS_URL: `redis://127.0.0.1:${port}` } });
  const { stores, problems, pending_orders } = await statusOf(rig, { wait: true });
  assert.equal(
    [stores.log.up, stores.tables.up, stores.redis?.up, pending_orders],
    [true, false, false, null],
  );
  assert.is(problems.length, 2);
  await rig.ledger.ready();
});

test.on(
  'SQLite',
  'a log that is down is shown, and the ledger is not ready until it is back',
  async (open) => {
    const server = await startEventStore();
    const rig = await open({ settings: { EVENTSTORE_URL: server.url } });
    try {
      await rig.ledger.ready();
      await server.down();
      const { stores, problems } = await statusOf(rig);
      assert.equal(
        [stores.log.kind, stores.log.up, stores.tables.up, problems.length],
        ['eventstore', false, true, 1],
      );
      await refusal(rig.ledger.ready(), 'LEDGER_UNAVAILABLE');
      await server.up();
      await rig.ledger.ready();
    } finally {
      await rig.ledger.close();
      await server.stop();
    }
  },
);

test.on('SQLite', 'an unfinished restore is shown, and the ledger is not ready', async (open) => {
  const rig = await open();
  const mark = { id: crypto.randomUUID(), type: 'RestoreStarted', metadata: '{}', data: '{}' };
  await rig.ledger.parts.log.append(RESTORE_STREAM, NO_STREAM, [mark]);
  const { restore_unfinished, stores, ok } = await statusOf(rig);
  assert.equal([restore_unfinished, stores.log.up, ok], [true, true, false]);
  await refusal(rig.ledger.ready(), 'LEDGER_UNAVAILABLE');
});

test.on('SQLite', 'a setting that differs from the recorded policy is named', async (open) => {
  const { ledger } = await open();
  await seedHistory(ledger);
  const status = await statusOf(await open({ settings: { ...ledger.env, CONVERT_NAV_STALE_DAYS: '9' } }));
  assert.equal([status.ok, status.policy_mismatch], [false, ['CONVERT_NAV_STALE_DAYS']]);
});

test.run();
