import { readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { loadCommands } from '../../src/interfaces/cli/commands.js';
import { runCli, runCliProcess } from '../support/cli.js';
import { tempFolder } from '../support/ledger.js';
import { csvFile } from './example.js';

test('every command takes --json, and its help has examples that its own options accept', async () => {
  const commands = await loadCommands(undefined);
  assert.ok(commands.length > 20);
  for (const command of commands) {
    const { stdout: help } = await runCli(['help', command.name()]);
    assert.match(help, '--json');
    const examples = [...help.matchAll(new RegExp(`^  fund-ledger ${command.name()}\\b(.*)$`, 'gm'))];
    assert.ok(examples.length > 0, `${command.name()} has no example`);
    for (const flag of examples.flatMap(([, rest]) => rest!.match(/--[a-z-]+/g) ?? [])) {
      assert.ok(
        [command, ...command.commands].some(({ options }) => options.some(({ long }) => long === flag)),
        `${command.name()} has no ${flag}`,
      );
    }
  }
});

test('--help lists the commands and exits 0', async () => {
  const { code, stdout } = await runCliProcess(['--help']);
  assert.is(code, 0);
  for (const name of ['serve', 'import', 'convert', 'verify'])
    assert.match(stdout, new RegExp(`^  ${name} `, 'm'));
});

test('--version prints the version', async () => {
  assert.match((await runCli(['--version'])).stdout, /^\d+\.\d+\.\d+\n$/);
});

test('wrong usage exits 2, says why, and prints no result', async () => {
  const cases: [string[], RegExp][] = [
    [['holding'], /Did you mean holdings/],
    [['convert', '--customer', 'C1'], /required option '--from/],
    [['redeem', '--customer', 'C1', '--product', 'P'], /either --qty or --amount/],
    [['serve', '--port', '70000'], /from 0 to 65535/],
    [['confirm', '--date', '2026-03-02', '--ratio', '0.8'], /PROD-110022=0.8/],
  ];
  for (const [args, why] of cases) {
    const { code, stdout, stderr } = await runCli(args);
    assert.equal([code, stdout], [2, ''], args.join(' '));
    assert.match(stderr, why);
  }
});

test('.env is read, and the environment outranks it unless it is empty', async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, '.env'), '\uFEFFRISK_FREQ_COUNT=7\r\nRISK_SMALL_COUNT=8\r\n');
  const { policy } = (
    await runCliProcess(['policy', '--json'], { RISK_SMALL_COUNT: '9', RISK_FREQ_COUNT: '' }, folder)
  ).json();
  assert.equal([policy.RISK_FREQ_COUNT, policy.RISK_SMALL_COUNT], [7, 9]);
});

test('.env may be UTF-16, as Windows saves it', async () => {
  const folder = tempFolder();
  writeFileSync(join(folder, '.env'), '\uFEFFRISK_FREQ_COUNT=7\r\n', 'utf16le');
  assert.is((await runCli(['policy', '--json'], {}, folder)).json().policy.RISK_FREQ_COUNT, 7);
});

test('a bad setting is named in one line', async () => {
  const { code, stderr } = await runCliProcess(['policy'], { CONVERT_DIFF_FEE_MODE: 'cheap' });
  assert.is(code, 1);
  assert.match(stderr, /^VALIDATION_FAILED: CONVERT_DIFF_FEE_MODE: [^\n]+\n$/);
});

test('token prints a token with the claims asked for, and nothing else', async () => {
  const { stdout, stderr } = await runCli([
    'token',
    '--role',
    'customer',
    '--role',
    'auditor',
    '--customer',
    'C1',
    '--ttl',
    '15m',
  ]);
  assert.match(stdout, /^[\w-]+\.[\w-]+\.[\w-]+\n$/);
  assert.is(stderr, '');
  const { sub, roles, customer_id, exp } = JSON.parse(
    Buffer.from(stdout.split('.')[1]!, 'base64url').toString(),
  );
  assert.equal([sub, roles, customer_id], ['C1', ['customer', 'auditor'], 'C1']);
  assert.ok(Math.abs(exp - Date.now() / 1000 - 900) < 120);
});

test('migrate sets up the embedded tables', async () => {
  const { code, json } = await runCli(['migrate', '--json']);
  assert.equal([code, json().engine], [0, 'sqlite']);
});

test('in a folder with no ledger, a command that needs one names the folder and creates nothing', async () => {
  const folder = realpathSync(tempFolder());
  for (const line of [
    'verify',
    'export ledger.jsonl',
    'seal',
    'report --from 2026-01-01 --to 2026-01-31',
    `reconcile ${csvFile('customer_id,product_id,qty')}`,
    'groups --csv',
    'replay --failed',
    'status',
    'confirm --date 2026-03-02',
    'expire',
    'rebuild',
  ]) {
    const { code, stdout, stderr } = await runCli(line.split(' '), {}, folder);
    assert.equal([code, stdout, readdirSync(folder)], [1, '', []], line);
    assert.match(stderr, `no ledger in ${join(folder, 'data')}. Set LEDGER_DATA_DIR`, line);
  }
});

test('policy and a dry run need no ledger and start none, and an import starts one', async () => {
  const folder = tempFolder();
  const run = async (...args: string[]) => [(await runCli(args, {}, folder)).code, readdirSync(folder)];
  const file = csvFile('customer_id,name', 'C-1,Amy');
  assert.equal(await run('policy'), [0, []]);
  assert.equal(await run('import', 'customers', file, '--dry-run'), [0, []]);
  assert.equal(await run('import', 'customers', file), [0, ['data']]);
  assert.equal(await run('verify'), [0, ['data']]);
});

test.run();
