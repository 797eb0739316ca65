import { execFileSync } from 'node:child_process';
import { rmSync, truncateSync } from 'node:fs';
import Database from 'better-sqlite3';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { eventually } from '../support/eventually.js';
import { findMysql, loseEverything } from '../support/services.js';
import { convert, onBothEngines, openRig, seedHistory, type Rig } from './support.js';

const mysql = await findMysql();

type Loss = (rig: Rig) => unknown;

/**
 * One server meets each loss in turn. Trading goes on through the loss, and the server then projects into what the
 * rebuild made.
 */
function besideAServer(engine: 'SQLite' | 'MySQL', losses: Record<string, Loss>) {
  const tests = suite(`${engine}: beside a server, one rebuild brings back`);
  const server = engine === 'MySQL' ? mysql : undefined;
  const isAvailable = engine === 'SQLite' || mysql;
  let rig: Rig, schema: unknown;
  let groups = 4;

  tests.before(async () => {
    if (!isAvailable) return;
    rig = await openRig(server, {
      settings: await server?.newSettings({ migrated: true }),
      projections: true,
    });
    await seedHistory(rig.ledger);
    await rig.catchUp();
    schema = await rig.schema();
  });
  tests.after(() => rig?.ledger.close());

  for (const [name, lose] of Object.entries(losses)) {
    (isAvailable ? tests : tests.skip)(name, async () => {
      const { ledger } = rig;
      await rig.catchUp();
      await lose(rig);
      await convert(ledger);
      await ledger.rebuild();
      const last = await convert(ledger);
      groups += 2;
      await eventually(async () => {
        assert.is((await rig.sql('SELECT * FROM core_trade WHERE group_id = ?', last)).length, 2);
        assert.is((await ledger.parts.tables.groups()).items.length, groups);
        assert.equal((await ledger.status()).problems, []);
      }, 20_000);
      assert.equal(await rig.differences(), []);
      assert.equal(await rig.schema(), schema);
    });
  }
  tests.run();
}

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
  const dd = [`of=${file}`, 'bs=1024', `seek=${offset / 1024}`, 'conv=notrunc'];
  execFileSync('dd', dd, { input: Buffer.alloc(40_000, 'x'), stdio: 'pipe' });
  const damaged = new Database(file);
  try {
    assert.is.not(damaged.pragma('quick_check', { simple: true }), 'ok');
  } catch (error) {
    assert.match(String((error as { code?: string }).code), /^SQLITE_(CORRUPT|NOTADB)/);
  } finally {
    damaged.close();
  }
}

const TABLE_LOSSES: Record<string, Loss> = {
  async 'dropped tables, one of them a checkpoint'({ sql }) {
    for (const table of ['core_holding', 'audit_log', 'reference_checkpoint'])
      await sql(`DROP TABLE ${table}`);
  },
  'tables whose checkpoint is from another copy of the log, with other positions': ({ sql }) =>
    sql('UPDATE core_checkpoint SET position = 1000000'),
};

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

besideAServer('SQLite', { ...TABLE_LOSSES, ...FILE_LOSSES });
besideAServer('MySQL', {
  ...TABLE_LOSSES,
  'both databases and all four accounts': ({ settings }) => loseEverything(mysql!, settings),
});

const test = onBothEngines('with no server, one rebuild brings back', mysql);
for (const [name, lose] of Object.entries(FILE_LOSSES)) test.on('SQLite', name, withNoServer(lose));
test.run();
