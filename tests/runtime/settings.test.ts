import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/runtime/settings.js';

test("a host's false is unset outside the policy, and a value within it", () => {
  const off = { REDIS_URL: false, MYSQL_HOST: false, MYSQL_PORT: false, JWT_SECRET: false };
  assert.equal(readSettings(off), readSettings({}));
  assert.equal(readSettings({ CONVERT_ALLOW_IMMEDIATE: false }).policy, { CONVERT_ALLOW_IMMEDIATE: false });
});

test.run();
