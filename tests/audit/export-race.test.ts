import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI_ARGS } from '../support/cli.js';
import { openTestLedger, refusal, tempFolder } from '../support/ledger.js';
import { EXAMPLE, seedExample } from '../support/seed.js';

test("an export that stalls just before its rename does not replace another process's", async () => {
  const [ours, theirs] = [await openTestLedger(), await openTestLedger()];
  await Promise.all([seedExample(ours), seedExample(theirs)]);
  await theirs.trade(EXAMPLE);
  const folder = tempFolder();
  const name = join(folder, 'ledger.jsonl');

  const { renameSync } = fs;
  fs.renameSync = (from, to) => {
    if (to === name)
      execFileSync(process.execPath, [...CLI_ARGS, 'export', name], { env: theirs.env, cwd: folder });
    renameSync(from, to);
  };
  syncBuiltinESMExports();
  try {
    assert.match((await refusal(ours.exportTo(name), 'VALIDATION_FAILED')).message, 'changed while');
  } finally {
    fs.renameSync = renameSync;
    syncBuiltinESMExports();
    await Promise.all([ours.close(), theirs.close()]);
  }
  assert.equal(fs.readdirSync(folder), ['ledger.jsonl']);
  assert.match(fs.readFileSync(name, 'utf8'), '"qty":"53456.95"');
});

test.run();
