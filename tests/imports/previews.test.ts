import { join } from 'node:path';
import { writeFile } from 'node:fs/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { fileOf, opening } from '../exchange/files.js';
import { runCli } from '../support/cli.js';
import { refusal, tempFolder } from '../support/ledger.js';
import { BOND, CUSTOMER, EXAMPLE, seedNav, STOCK } from '../support/seed.js';
import { withExample, type ImportingLedger } from './support.js';

async function assertAskedAgain(ledger: ImportingLedger, run: () => Promise<unknown>) {
  const before = (await ledger.logged()).length;
  assert.is((await refusal(run(), 'STATE_CONFLICT')).details.plan_changed, true);
  assert.is((await ledger.logged()).length, before);
}

test('a dry run shows old beside new for every kind of file that replaces something', () =>
  withExample(async (ledger) => {
    const fund = 'product_id,name,product_type,risk_level,fund_company,ta_code,subscribe_fee_rate';
    const fees = 'product_id,min_hold_days,max_hold_days,rate\n';
    const cases = [
      ['calendar', 'date,is_open\n2026-06-01,1', 'date,is_open\n2026-06-01,0', '2026-06-01 is_open yes>no'],
      ['products', `${fund}\nF,One,bond,R2,A,T,0`, `${fund}\nF,Two,bond,R2,A,T,0`, 'F One name One>Two'],
      ['fees', `${fees}F,0,,0`, `${fees}F,0,7,1.5%\nF,7,,0`, 'F One rate ≥0: 0%>0–7: 1.5%; ≥7: 0%'],
      [
        'subscription-fees',
        'code,min_amount,rate\nF,0,0.1%',
        'code,min_amount,flat_fee\nF,0,5',
        'F One rate ≥0.00: 0.1%>≥0.00: ¥5.00',
      ],
      [
        'navs',
        'code,date,nav\nF,2026-02-27,1',
        'code,date,nav\nF,2026-02-27,1.1',
        'F One 2026-02-27 nav 1.0000>1.1000',
      ],
      [
        'dividends',
        'code,ex_date,per_share\nF,2026-03-09,0.1',
        'code,ex_date,per_share\nF,2026-03-09,0.2',
        'F One 2026-03-09 per_share 0.1000>0.2000',
      ],
      [
        'distributors',
        'distributor_id,name\nD,Bank',
        'distributor_id,name,active\nD,Bank,no',
        'D Bank active yes>no',
      ],
      ['watchlist', 'entry_id,name\nW,Doe', 'entry_id,name,aliases\nW,Doe,A;B', 'W Doe aliases null>A; B'],
      ['customers', 'customer_id,name\nK,Ann', 'customer_id,name\nK,Anne', 'K Ann name Ann>Anne'],
      [
        'dividend-methods',
        'customer_id,code,method\nK,F,cash',
        'customer_id,code,method\nK,F,reinvest',
        'F K Ann method cash>reinvest',
      ],
      [
        'adjustments',
        ...['a', 'b'].map((id) => `adjustment_id,customer_id,code,qty,date,reason\n${id},K,F,5,2026-03-02,x`),
        'F K Ann 2026-03-02 qty 5.00>10.00',
      ],
    ] as const;
    for (const [kind, first, second, expected] of cases) {
      await ledger.load(kind, first);
      const { overwrites } = await ledger.load(kind, second, { dryRun: true, correct: true });
      const shown = overwrites.map(({ old_value, new_value, ...of }) =>
        [...Object.values(of).filter(Boolean), `${old_value}>${new_value}`].join(' '),
      );
      assert.equal(shown, [expected]);
      assert.is((await ledger.load(kind, first, { dryRun: true })).overwritten, 0);
    }
  }));

test('an import is held to its plan, whether the file, an option or the ledger has changed', () =>
  withExample(async (ledger) => {
    const { nav_date } = await ledger.product(STOCK);
    const file = (nav: string) => `date,nav\n${nav_date},${nav}`;
    const options = { product: '3095', correct: true };
    const preview = () => ledger.load('navs', file('0.96'), { ...options, dryRun: true });
    const first = await preview();
    let { plan } = first;
    assert.equal(first.funds, [{ product_id: STOCK, name: `Fund ${STOCK}`, rows: 1 }]);
    const run = (text = file('0.96'), other = {}) =>
      ledger.load('navs', text, { ...options, plan, ...other });

    await assertAskedAgain(ledger, () => run(file('0.97')));
    await assertAskedAgain(ledger, () => run(undefined, { product: BOND }));
    await ledger.trade(EXAMPLE);
    await assertAskedAgain(ledger, run);
    ({ plan } = await preview());
    await seedNav(ledger, STOCK, nav_date, '0.9400');
    await assertAskedAgain(ledger, run);

    ({ plan } = await preview());
    await ledger.load('customers', 'customer_id,name\nOTHER,Unrelated');
    assert.equal([(await run()).affected_trades.length, (await ledger.product(STOCK)).nav], [1, '0.9600']);
  }));

test('a change that comes between the check and the write is not overwritten', () =>
  withExample(async (ledger) => {
    const { nav_date } = await ledger.product(STOCK);
    const races = [
      ['navs', 'changeNavs', (nav: string) => `code,date,nav\n${STOCK},${nav_date},0.9${nav}`],
      ['distributors', 'changeCatalog', (name: string) => `distributor_id,name\n002,Bank ${name}`],
    ] as const;
    for (const [kind, write, file] of races) {
      const load = (value: string, rest = {}) => ledger.load(kind, file(value), { correct: true, ...rest });
      const { plan } = await load('6', { dryRun: true });
      const core: any = ledger.parts.core;
      const real = core[write];
      core[write] = async (...args: unknown[]) => {
        core[write] = real;
        await load('7');
        return real(...args);
      };
      await refusal(load('6', { plan }), 'STATE_CONFLICT');
      assert.is((await load('7', { dryRun: true })).changed, 0);
    }
  }));

test('orders and exchange files are tried without a trace, and held to their plans', () =>
  withExample(async (ledger) => {
    const row = { customer_id: CUSTOMER, trade_type: 'redeem', product_id: BOND, qty: '30000' };
    const orders = {
      dealing: 'order',
      content: ['a', 'b'].map((key) => ({ ...row, client_request_id: key })),
    } as const;
    const before = (await ledger.logged()).length;
    const { plan, results } = await ledger.submit({ ...orders, dryRun: true });
    assert.equal(
      results.map((it) => it.error_code ?? it.status),
      ['pending', 'INSUFFICIENT_SHARES'],
    );
    assert.is((await ledger.logged()).length, before);
    await assertAskedAgain(ledger, () => ledger.submit({ ...orders, plan, distributor: '002' }));
    assert.is((await ledger.submit({ ...orders, plan })).accepted, 1);

    const paths = [join(tempFolder(), 'OFD_002_99_20260302_01.TXT')];
    await writeFile(paths[0], fileOf('01', [opening('1')]));
    const tried = await ledger.readExchange({ paths, dry_run: true });
    await writeFile(paths[0], fileOf('01', [opening('1', { InvestorName: 'Another' })]));
    await assertAskedAgain(ledger, () => ledger.readExchange({ paths, plan: tried.plan }));
  }));

test('the command line names the fund, shows old beside new, and lists problems by row', () =>
  withExample(async (ledger) => {
    const path = join(tempFolder(), 'navs.csv');
    const run = (...flags: string[]) =>
      runCli(['import', 'navs', path, '--product', STOCK, ...flags], ledger.env);
    await writeFile(path, `净值日期,单位净值\n${(await ledger.product(STOCK)).nav_date},0.96`);
    const { stdout } = await run('--correct', '--dry-run');
    assert.match(stdout, new RegExp(`${STOCK} +Fund ${STOCK} +\\S+ +nav +0\\.9500 +0\\.9600`));
    assert.is((await run('--correct', '--plan', /--plan (\w+)/.exec(stdout)[1])).code, 0);
    await writeFile(path, '净值日期,单位净值\n2026-02-02,x\nsoon,1');
    assert.match(
      (await run()).stderr,
      /\n +2 +单位净值 +"x" is not a number\n +3 +净值日期 +"soon" is not a date/,
    );
  }));

test.run();
