import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.js';
import { MONDAY } from '../support/ledger.js';
import { BOND, CUSTOMER, seedNav } from '../support/seed.js';
import { exampleLedger, inspect } from './example.js';

const DATE = '2026-03-02';

/** An order for 1,000 shares that was placed on that Monday, and is long overdue by the real clock. */
function withOrder(nav?: string) {
  return exampleLedger(
    async (ledger) => {
      await ledger.placeOrder({
        customer_id: CUSTOMER,
        trade_type: 'redeem',
        product_id: BOND,
        qty: '1000',
        client_request_id: 'o-1',
      });
      if (nav) await seedNav(ledger, BOND, DATE, nav);
    },
    () => MONDAY,
  );
}

test('a run warns of a clock that is behind the log', async () => {
  const env = await exampleLedger(undefined, () => Date.now() + 3_600_000);
  for (const command of ['confirm', 'carry'])
    assert.match((await runCli([command, '--date', DATE], env)).stderr, /(59|60) minutes behind/);
});

test('confirm previews a day, takes a ratio only by force, and keeps to its plan', async () => {
  const env = await withOrder('1.0500');
  const confirm = (...flags: string[]) =>
    runCli(['confirm', '--date', DATE, '--ratio', `${BOND}=0.8`, ...flags], env);
  assert.match((await confirm()).stderr, /no day of large redemptions.*--force/);
  const { stdout } = await confirm('--force', '--dry-run');
  assert.match(stdout, /PROD-110022 +2026-03-02 +1\.0500 +50000\.00 +1000\.00 +no +0\.8000/);
  // 800 shares at 1.05, with a fee of 0.5%. The other 200 are deferred.
  assert.match(
    stdout,
    /PROD-110022 +800\.00 +840\.00 +4\.20 .* 200\.00\n[^]*1 confirmed[^]*nothing was stored/,
  );
  assert.match((await confirm('--force', '--plan', 'another')).stderr, 'Make a new dry run');
  const run = await confirm('--force', '--plan', /--plan (\w+)/.exec(stdout)![1], '--json');
  assert.equal([run.code, run.json().confirmed], [0, 1]);
  assert.is((await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items[0]?.qty, '49200.00');
  const again = `redeem --order --customer ${CUSTOMER} --product ${BOND} --qty 1000 --key o-1`;
  assert.match(
    (await runCli(again.split(' '), env)).stdout,
    /800\.00 of the 1000\.00 shares are confirmed, at a ratio of 0\.8000\.\nThe other 200\.00 are deferred, as the order RED-/,
  );
});

test('an order without a NAV stays pending, status reports it, and expire ends it', async () => {
  const env = await withOrder();
  assert.match((await runCli(['confirm', '--date', DATE], env)).stdout, /pending +NAV_NOT_READY/);
  const waited = await runCli(['status', '--wait', '--json'], env);
  assert.equal([waited.code, waited.json().projections.map(({ lag }: any) => lag)], [0, [0, 0, 0]]);
  const overdue = await runCli(['status'], env);
  assert.is(overdue.code, 1);
  assert.match(overdue.stdout, 'Overdue orders: 1');

  assert.match((await runCli(['expire', '--dry-run'], env)).stdout, 'nothing was stored');
  assert.is((await runCli(['expire', '--json'], env)).json().expired.length, 1);
  assert.match((await runCli(['status', '--wait'], env)).stdout, 'Nothing needs attention.');
});

test('the evening lists a correction and a sign-off, and the audit log says who signed', async () => {
  const env = await withOrder('1.0500');
  await inspect(env, async (ledger) => {
    await ledger.confirm({ date: DATE });
    await seedNav(ledger, BOND, DATE, '1.0600');
  });
  const { stdout } = await runCli(['sign-off', 'settlement', '--date', DATE], env);
  assert.match(stdout, /run +done +Orders: 1 completed[^]*settlement +done[^]*correction PROD-110022/);
  // 1,000 shares were worth 10.00 more, less a fee of 0.5%.
  const owed = (await runCli(['correction', BOND], env)).stdout;
  assert.match(owed, /Cash to pay +9\.95/);
  await runCli(['correction', BOND, '--close', /--close (\w+)/.exec(owed)![1]], env);
  assert.match((await runCli(['evening', '--date', DATE], env)).stdout, `The evening of ${DATE} is done.`);
  const actor = /signed off by (\S+)\./.exec(stdout)![1];
  const log = await runCli(['audit-log', '--actor', actor, '--csv'], env);
  assert.equal(log.stdout.match(/(?<=,)[a-z_]+(?=,"\{)/g), ['correction_closed', 'step_signed_off']);
});

test.run();
