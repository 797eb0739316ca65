import { execFileSync, spawnSync } from 'node:child_process';
import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import { NO_STREAM } from '../../src/stores/log/event-log.js';
import { convert } from '../operations/support.js';
import { CLI_ARGS, runCli } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { startTestApi } from '../support/http.js';
import { openTestLedger, refusal, tempFolder } from '../support/ledger.js';
import { logFileIn, putBack, REDEEM_ALL } from '../support/lost-log.js';
import { CUSTOMER, seedExample } from '../support/seed.js';
import { newEvents, rejection, tempFile } from './events.js';

/** From another process: closing a file would drop the locks that SQLite holds on it in this one. */
const elsewhere = (...command: [string, ...string[]]) => void execFileSync(command[0], command.slice(1));

const LOSSES: Record<string, (file: string) => void> = {
  'events.db was deleted': (file) => rmSync(file),
  'events.db-wal was deleted': (file) => rmSync(`${file}-wal`),
  'events.db-shm was deleted': (file) => rmSync(`${file}-shm`),
  'events.db was replaced': (file) => (elsewhere('cp', file, `${file}.old`), renameSync(`${file}.old`, file)),
  'events.db was cut short': (file) => truncateSync(file),
  'events.db-wal was cut short': (file) => truncateSync(`${file}-wal`),
};

for (const [fate, lose] of Object.entries(LOSSES)) {
  test(`once ${fate}, nothing is acknowledged, and what can be saved is`, async () => {
    const ledger = await openTestLedger();
    const file = logFileIn(ledger.env);
    let group, message;
    try {
      await seedExample(ledger);
      group = await convert(ledger);
      lose(file);
      ({ message } = await refusal(convert(ledger), 'LEDGER_UNAVAILABLE'));
      assert.match(message, fate);
      await refusal(ledger.ready(), 'LEDGER_UNAVAILABLE');
      await refusal(ledger.holdings(CUSTOMER), 'LEDGER_UNAVAILABLE');
      assert.match((await ledger.status()).problems.join(), fate);
    } finally {
      await ledger.close();
    }
    if (fate.endsWith('cut short')) return;
    putBack(join(dirname(file), /events\.db\.rescued-\w+/.exec(message)![0]), file);
    const again = await openTestLedger({ settings: ledger.env });
    try {
      assert.is((await again.group(group)).status, 'completed');
      await convert(again);
      assert.ok(existsSync(`${file}-wal`));
      assert.ok((await again.verify()).ok);
    } finally {
      await again.close();
    }
  });
}

test('in a folder that others can read, every file that the ledger makes is private, and it changes no other', async () => {
  const LEDGER_DATA_DIR = tempFolder();
  const modeOf = (name: string) => (statSync(join(LEDGER_DATA_DIR, name)).mode & 0o777).toString(8);
  chmodSync(LEDGER_DATA_DIR, 0o755);
  const umask = process.umask(0o022);
  const ledger = await openTestLedger({ settings: { LEDGER_DATA_DIR } });
  try {
    await seedExample(ledger);
    await ledger.parts.tables.catchUp();
    const databases = ['events.db', 'core.db', 'agent.db'];
    for (const name of databases)
      assert.equal([name, `${name}-wal`, `${name}-shm`].map(modeOf), ['600', '600', '600'], name);

    chmodSync(join(LEDGER_DATA_DIR, 'core.db'), 0o640);
    await ledger.rebuild();
    rmSync(logFileIn(ledger.env));
    const { message } = await refusal(convert(ledger), 'LEDGER_UNAVAILABLE');
    assert.is(modeOf(/events\.db\.rescued-\w+/.exec(message)![0]), '600');
    const readable = readdirSync(LEDGER_DATA_DIR).filter(
      (name) => !name.startsWith('core.db') && !modeOf(name).endsWith('00'),
    );
    assert.equal([readable, modeOf('core.db')], [[], '640']);
  } finally {
    process.umask(umask);
    await ledger.close();
  }
});

test('an append that waited for the lock while its WAL was deleted is not stored', async () => {
  const file = tempFile();
  const log = await openEmbeddedLog(file);
  const other = new Database(file).exec('BEGIN IMMEDIATE');
  const outcome = log.append('a', NO_STREAM, newEvents(1));
  await new Promise(setImmediate);
  rmSync(`${file}-wal`);
  other.exec('ROLLBACK').close();
  assert.is((await outcome).status, 'refused');
  await log.close();
});

test('a checkpoint that empties the WAL is no loss', async () => {
  const ledger = await openTestLedger();
  await seedExample(ledger);
  new Database(logFileIn(ledger.env)).exec('PRAGMA wal_checkpoint(TRUNCATE)').close();
  await convert(ledger);
  await ledger.close();
});

test('an older events.db of the same size, copied over the live one, is not traded on', async () => {
  const ledger = await openTestLedger();
  const file = logFileIn(ledger.env);
  const checkpoint = () => new Database(file).exec('PRAGMA wal_checkpoint(TRUNCATE)').close();
  try {
    await seedExample(ledger);
    checkpoint();
    elsewhere('cp', file, `${file}.old`);
    await ledger.putCustomer(CUSTOMER, { name: 'Renamed' });
    checkpoint();
    await ledger.holdings(CUSTOMER);
    assert.is(statSync(file).size, statSync(`${file}.old`).size);
    elsewhere('cp', `${file}.old`, file);
    assert.match((await refusal(ledger.trade(REDEEM_ALL), 'LEDGER_UNAVAILABLE')).message, 'has lost events');
  } finally {
    await ledger.close();
  }
});

test('an older events.db beside a newer WAL is not opened, and the WAL is kept', async () => {
  const [file, copy] = [tempFile(), tempFile()];
  const log = await openEmbeddedLog(file);
  const checkpoint = () => new Database(file).exec('PRAGMA wal_checkpoint(TRUNCATE)').close();
  const large = () => newEvents(8, `"${'x'.repeat(10_000)}"`);
  checkpoint();
  elsewhere('cp', file, copy);
  await log.append('a', NO_STREAM, large());
  checkpoint();
  await log.append('b', NO_STREAM, large());
  elsewhere('cp', `${file}-wal`, `${copy}-wal`);
  const wal = readFileSync(`${copy}-wal`);
  assert.match((await rejection(openEmbeddedLog(copy))).message, 'older than events.db-wal');
  assert.ok(wal.equals(readFileSync(`${copy}-wal`)));
  elsewhere('cp', file, copy);
  const whole = await openEmbeddedLog(copy);
  assert.is((await whole.head())?.position, 16);
  await Promise.all([log.close(), whole.close()]);
});

/** A folder with the files of a process that was killed. */
async function killedLedger() {
  const ledger = await openTestLedger();
  await seedExample(ledger);
  const env = { LEDGER_DATA_DIR: tempFolder() };
  elsewhere(
    'cp',
    ...['', '-wal', '-shm'].map((suffix) => logFileIn(ledger.env) + suffix),
    env.LEDGER_DATA_DIR,
  );
  await ledger.close();
  return { env, file: logFileIn(env) };
}

test('an empty or missing events.db beside its WAL is not opened, and the WAL is kept', async () => {
  const { env, file } = await killedLedger();
  const [pages, wal] = [readFileSync(file), readFileSync(`${file}-wal`)];
  const backup = join(tempFolder(), 'backup.jsonl');
  truncateSync(file);
  const { code, stderr } = await runCli(['export', backup], env);
  assert.equal([code, existsSync(backup)], [1, false]);
  assert.match(stderr, 'missing or empty, but events.db-wal');
  rmSync(file);
  await refusal(openTestLedger({ settings: env }), 'LEDGER_UNAVAILABLE');
  assert.ok(wal.equals(readFileSync(`${file}-wal`)));
  writeFileSync(file, pages);
  const ledger = await openTestLedger({ settings: env });
  await convert(ledger);
  await ledger.close();
});

test('an empty events.db on its own does not verify as an empty ledger', async () => {
  const env = { LEDGER_DATA_DIR: tempFolder() };
  writeFileSync(logFileIn(env), '');
  const { code, stderr } = await runCli(['verify'], env);
  assert.equal([code, stderr.includes('There is no ledger')], [1, true]);
});

test('a log whose WAL was deleted after a crash is not opened', async () => {
  const { env, file } = await killedLedger();
  rmSync(`${file}-wal`);
  const { message } = await refusal(openTestLedger({ settings: env }), 'LEDGER_UNAVAILABLE');
  assert.match(message, 'events.db-wal has been deleted');
});

test('while another connection keeps the lock, the node is not ready, and every status says why', async () => {
  const api = await startTestApi();
  await seedExample(api.ledger);
  const frozen = new Database(logFileIn(api.ledger.env)).exec('BEGIN IMMEDIATE');
  try {
    const [ready, own, other] = await Promise.all([
      api.nobody('GET /readyz'),
      api.ledger.status(),
      runCli(['status'], api.ledger.env),
    ]);
    assert.equal([ready.status, own.ok, other.code], [503, false, 1]);
    for (const text of [ready.text, own.problems[0]!, other.stdout])
      assert.match(text, "holds the event log's lock");
    frozen.exec('ROLLBACK');
    await eventually(async () => assert.is((await api.nobody('GET /readyz')).status, 200));
  } finally {
    frozen.close();
    await api.close();
  }
});

test('status fails where the log has no room to grow, and its trial leaves nothing behind', async () => {
  const ledger = await openTestLedger();
  await seedExample(ledger);
  await ledger.ready();
  await ledger.close();
  const before = readFileSync(logFileIn(ledger.env));
  // A limit on the size of files is how a disk fills here.
  const { status, stdout } = spawnSync(
    'sh',
    ['-c', 'ulimit -f 1024 && exec "$@"', 'sh', process.execPath, ...CLI_ARGS, 'status'],
    {
      cwd: tempFolder(),
      env: { PATH: process.env.PATH, ...ledger.env },
      encoding: 'utf8',
    },
  );
  assert.match(stdout, "Trading has stopped. The event log's disk is full");
  assert.is(status, 1);
  assert.ok(before.equals(readFileSync(logFileIn(ledger.env))));
});

test.run();
