import { execFileSync } from 'node:child_process';
import { rmSync, truncateSync } from 'node:fs';
import Database from 'better-sqlite3';
import * as assert from 'uvu/assert';
import { eventually } from '../support/eventually.js';
import { findMysql, loseEverything } from '../support/services.js';
import { convert, onBothEngines, seedHistory, type Rig } from './support.js';

const test = onBothEngines('one rebuild brings back', await findMysql());

type Loss = (rig: Rig) => unknown;

/** Trading goes on through the loss, and the server that was running projects into what the rebuild made. */
const besideAServer = (lose: Loss) => async (open: (options: object) => Promise<Rig>) => {
  const rig = await open({ projections: true });
  const { ledger } = rig;
  await seedHistory(ledger);
  await rig.catchUp();
  const schema = await rig.schema();
  await lose(rig);
  await convert(ledger);
  await ledger.rebuild();
  const last = await convert(ledger);
  await eventually(async () => {
    assert.is((await rig.sql('SELECT * FROM core_trade WHERE group_id = ?', last)).length, 2);
    assert.is((await ledger.parts.tables.groups()).items.length, 6);
    assert.equal((await ledger.status()).problems, []);
  }, 20_000);
  assert.equal(await rig.differences(), []);
  assert.equal(await rig.schema(), schema);
};

const withNoServer = (lose: Loss) => async (open: (options?: object) => Promise<Rig>) => {
  const first = await open();
  await seedHistory(first.ledger);
  await first.catchUp();
  await first.ledger.close();
  const before = await first.contents();
  await lose(first);
  const { ledger, contents } = await open({ settings: first.ledger.env });
  await ledger.rebuild();
  assert.equal(await contents(), before);
};

/** From another process: closing a file would drop the locks that SQLite holds on it in this one. */
function scribble(file: string, offset: number) {
  const db = new Database(file);
  db.pragma('wal_checkpoint(TRUNCATE)');
  db.close();
  const script = `fs.writeSync(fs.openSync(process.argv[1], 'r+'), Buffer.alloc(40000, 'x'), 0, 40000, ${offset})`;
  execFileSync(process.execPath, ['-e', script, file]);
}

test(
  'dropped tables, one of them a checkpoint',
  besideAServer(async ({ sql }) => {
    for (const table of ['core_holding', 'audit_log', 'reference_checkpoint'])
      await sql(`DROP TABLE ${table}`);
  }),
);

test(
  'tables whose checkpoint is from another copy of the log, with other positions',
  besideAServer(({ sql }) => sql('UPDATE core_checkpoint SET position = 1000000')),
);

const FILE_LOSSES: Record<string, Loss> = {
  'a deleted file': ({ file }) => rmSync(file('core')),
  'files deleted with their WALs': ({ file }) => {
    for (const suffix of ['', '-wal', '-shm']) {
      for (const name of ['core', 'agent']) rmSync(file(name) + suffix, { force: true });
    }
  },
  'an emptied file': ({ file }) => truncateSync(file('agent')),
  'a file that is no database': ({ file }) => scribble(file('core'), 0),
  'a file with corrupt pages': ({ file }) => scribble(file('agent'), 32_768),
};

for (const [name, lose] of Object.entries(FILE_LOSSES)) {
  test.on('SQLite', `${name}, beside a server`, besideAServer(lose));
  test.on('SQLite', `${name}, with no server`, withNoServer(lose));
}

test.on(
  'MySQL',
  'both databases and all four accounts',
  besideAServer(({ mysql, settings }) => loseEverything(mysql!, settings)),
);

test.run();
