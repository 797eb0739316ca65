import { inspect } from 'node:util';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';

test("a host's false is unset outside the policy, and a value within it", () => {
  const off = { REDIS_URL: false, MYSQL_HOST: false, MYSQL_PORT: false, JWT_SECRET: false };
  assert.equal(readSettings(off), readSettings({}));
  assert.equal(readSettings({ CONVERT_ALLOW_IMMEDIATE: false }).policy, { CONVERT_ALLOW_IMMEDIATE: false });
});

test('a Redis password that breaks its URL is refused by name, and not shown', () => {
  for (const password of ['se/cret', 'se#cret', 'se?cret']) {
    assert.throws(
      () => readSettings({ REDIS_URL: `redis://:${password}@localhost:6379` }),
      (error) => /REDIS_URL: .*Percent-encode/.test(error.message) && !inspect(error).includes('cret@'),
    );
  }
});

test.run();
