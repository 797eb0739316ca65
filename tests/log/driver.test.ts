import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { checkDriver } from '../../src/stores/log/embedded/driver.js';

test('refuses a SQLite driver that would crash this Node.js, and names the one to install', () => {
  assert.throws(() => checkDriver('20.20.2', '13.2.0'), /npm install better-sqlite3@12/);
  assert.throws(() => checkDriver('24.19.0', '12.11.1'), /npm install better-sqlite3@13/);
  assert.not.throws(() => checkDriver('20.20.2', '12.11.1'));
  assert.not.throws(() => checkDriver('24.9.0', '12.11.1'));
  assert.not.throws(() => checkDriver('22.0.0', '13.2.0'));
});

test.run();
