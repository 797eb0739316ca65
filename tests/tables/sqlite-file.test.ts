import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { clearRemains } from '../../src/stores/tables/sql/sqlite-file.js';
import { tempFolder } from '../support/temp-folder.js';

test.after.each(() => {
  mock.restoreAll();
  syncBuiltinESMExports();
});

function deletedDatabase() {
  const file = join(tempFolder(), 'core.db');
  for (const suffix of ['-wal', '-shm']) fs.writeFileSync(file + suffix, 'remains');
  return file;
}

function isLocked(file: string) {
  const rival = new Database(`${file}.lock`, { timeout: 0 });
  try {
    rival.exec('BEGIN EXCLUSIVE');
    return false;
  } catch {
    return true;
  } finally {
    rival.close();
  }
}

test('remains are removed only while every other thread is locked out', () => {
  const file = deletedDatabase();
  const { rmSync } = fs;
  const locked = new Set<boolean>();
  mock.method(fs, 'rmSync', (...given: Parameters<typeof rmSync>) => {
    if (!String(given[0]).includes('.lock')) locked.add(isLocked(file));
    rmSync(...given);
  });
  syncBuiltinESMExports();
  clearRemains(file);
  assert.equal([[...locked], isLocked(file), fs.existsSync(`${file}-shm`)], [[true], false, false]);
});

test('a database that another thread made during the wait for the lock is kept', () => {
  const file = deletedDatabase();
  const { exec } = Database.prototype;
  mock.method(Database.prototype, 'exec', function (this: Database.Database, sql: string) {
    fs.writeFileSync(file, 'new');
    return exec.call(this, sql);
  });
  clearRemains(file);
  assert.is(fs.readFileSync(file, 'utf8'), 'new');
});

test.run();
