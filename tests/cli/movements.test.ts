import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.js';
import { dividendOf, MONEY, MONEY_FUND, redeem } from '../support/example.js';
import { MONDAY, resultOf } from '../support/ledger.js';
import { BOND, CUSTOMER, seedAction, seedCustomer, seedFund, seedIncome, seedNav } from '../support/seed.js';
import { exampleLedger } from './example.js';

const runIn = (env: Parameters<typeof runCli>[1]) => async (line: string) => {
  const { code, stdout, stderr } = await runCli(line.split(' '), env);
  assert.is(code, 0, `${line}: ${stderr}`);
  return stdout;
};

test('an evening gives a dividend, and a carry turns income into shares', async () => {
  let now = MONDAY;
  const run = runIn(
    await exampleLedger(
      async (ledger) => {
        await seedFund(ledger, MONEY, MONEY_FUND);
        await seedCustomer(ledger, 'SAVER', [[MONEY, '20000', 30]]);
        await seedAction(ledger, BOND, dividendOf('2026-03-03', '0.05'));
        await seedAction(ledger, BOND, dividendOf('2026-03-10', '0.01'));
        now = Date.parse('2026-03-03T20:00:00+08:00');
        await seedNav(ledger, BOND, '2026-03-03', '0.9800');
        await seedIncome(ledger, MONEY, { '2026-03-02': '0', '2026-03-03': '0.5' });
      },
      () => now,
    ),
  );
  assert.match(await run(`actions ${BOND} --withdraw 2026-03-10`), 'Withdrawn');
  // 50,000 shares at 0.05, paid two trading days later.
  assert.match(
    await run('confirm --date 2026-03-03'),
    /dividend 0\.0500 +1 +50000\.00 +2500\.00 +2026-03-05/,
  );
  assert.match(await run(`actions ${BOND}`), /^Ex-date.*\n2026-03-03 +dividend +finished.*\n$/);
  assert.match(await run(`income ${MONEY} --from 2026-03-03`), /^Date.*\n2026-03-03 +0\.5000.*\n$/);
  // 20,000 shares at 0.5 for 10,000.
  assert.match(await run('holdings SAVER'), /Unpaid income +Dividends\n.* 1\.00 +cash\n/);
  assert.match(await run('carry --date 2026-03-03'), /PROD-000198 +1 +1\.00 +1\.00 +0\.00 +0\.00/);
  assert.match(
    await run('report --from 2026-03-03 --to 2026-03-03'),
    /Cash dividends[^]*PROD-110022 +2500\.00/,
  );
});

test('shares are frozen, seized and released, a trade is reversed, and the account is frozen', async () => {
  let sale = '';
  const run = runIn(
    await exampleLedger(async (ledger) => {
      await seedCustomer(ledger, 'HEIR', []);
      sale = (await resultOf(ledger.trade(redeem('100')))).group_id;
    }),
  );
  assert.match(await run(`reverse ${sale} --reason slip`), /Status +reversed[^]*Reversed for +slip/);
  const holding = `--customer ${CUSTOMER} --product ${BOND}`;
  const frozen = await run(
    `freeze ${holding} --qty 300 --reason debt --ends-on 2099-01-01 --override-orders --json`,
  );
  const { freeze_id, ends_on, override_orders } = JSON.parse(frozen);
  assert.equal([ends_on, override_orders], ['2099-01-01', true]);
  assert.match(
    await run(
      `transfer --from ${CUSTOMER} --to HEIR --product ${BOND} --qty 200 --reason court --freeze ${freeze_id} --key k`,
    ),
    /Status +completed[^]*To +HEIR at direct[^]*Shares +200\.00/,
  );
  assert.match(await run(`release ${freeze_id} --customer ${CUSTOMER}`), /100\.00 +2099-01-01 +\d{4}-/);
  assert.match(
    await run('movements --customer HEIR --csv'),
    /,HEIR,TRI-HEIR-\w+,transfer_in,PROD-110022,direct,200\.00,/,
  );
  assert.match(await run(`dividend-method ${holding} --method reinvest`), 'are reinvested');
  assert.match(await run(`account ${CUSTOMER} --status frozen --reason papers`), /Status +frozen/);
});

test("a fund's coming fees and the calendar can be read back", async () => {
  const fees = [{ min_hold_days: 0, max_hold_days: null, rate: '0.0177' }];
  const run = runIn(
    await exampleLedger(
      (ledger) => seedFund(ledger, BOND, { nav: null, fees, effectiveFrom: '2999-01-01' }),
      () => MONDAY,
    ),
  );
  assert.match(
    await run(`fund ${BOND}`),
    /subscribe_fee_rate +0\.0030[^]*0\.0150[^]*From 2999-01-01:\s+Redemption fees\n.*\n.*0\.0177.*\n$/,
  );
  assert.match(await run('calendar'), '2026: closed at weekends, and on 2026-01-01.');
});

test.run();
