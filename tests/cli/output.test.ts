import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { table } from '../../src/interfaces/cli/layout.js';
import { runCli, spawnCli } from '../support/cli.js';
import { BOND, CUSTOMER, daysAgo, seedCustomer, seedFund, type LotSeed } from '../support/seed.js';
import { exampleLedger, inspect } from './example.js';

test('columns line up under Chinese text, and figures on the right', () => {
  assert.equal(
    table(
      [
        ['债券基金', '1.00'],
        ['Bond', '100.00'],
      ],
      { Name: 0, Qty: 1 },
    ).split('\n'),
    ['Name         Qty', '债券基金    1.00', 'Bond      100.00'],
  );
});

test('a name cannot steer the terminal or forge a row, and JSON keeps it whole', async () => {
  const name = 'A\u001b[2J\u009b\u202e\r\nPROD-FAKE';
  const env = await exampleLedger((ledger) => seedFund(ledger, BOND, { name, nav: null }));
  const text = await runCli(['holdings', CUSTOMER], env);
  const json = await runCli(['holdings', CUSTOMER, '--json'], env);
  for (const { stdout } of [text, json]) assert.not.match(stdout, /[^\P{Cc}\n]|\u202e|^PROD-FAKE/mu);
  assert.match(text.stdout, 'A\\u001b[2J');
  assert.is(json.json().holdings[0].product_name, name);
});

test('holdings lists every lot, over pages, and as of a date', async () => {
  const lots = Array.from({ length: 1100 }, (_, index): LotSeed => [BOND, '1', index < 50 ? 30 : 5]);
  const env = await exampleLedger((ledger) => seedCustomer(ledger, 'MANY', lots));
  const { stdout } = await runCli(['holdings', 'MANY'], env);
  assert.is(stdout.match(/ L\d+ /g)?.length, 1100);
  const date = await inspect(env, async (ledger) => daysAgo(ledger, 10));
  const then = (await runCli(['holdings', 'MANY', '--as-of', date, '--json'], env)).json();
  assert.equal([then.holdings[0].qty, then.lots.length], ['50.00', 50]);
});

test('a reader that leaves early causes no error', async () => {
  const { process: child, ended } = spawnCli(['holdings', CUSTOMER], await exampleLedger());
  child.stdout.destroy();
  const { code, stderr } = await ended;
  assert.equal([code, stderr], [0, '']);
});

test('a long table has one heading and one set of widths', () => {
  const rows = Array.from({ length: 1001 }, (_, index) => [index < 1000 ? 'A' : '债券基金', index]);
  const lines = table(rows, { Name: 0, N: 1 }).split('\n');
  assert.equal([lines.length, lines[1], lines.at(-1)], [1002, 'A            0', '债券基金  1000']);
});

test.run();
