import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.js';
import { BOND, CUSTOMER } from '../support/seed.js';
import { csvFile, exampleLedger } from './example.js';

const CHINESE = 'zh_CN.UTF-8';

test('a refusal is in the language of the locale, and names the option', async () => {
  const args = ['convert', '--customer', CUSTOMER, '--from', BOND, '--to', BOND, '--qty', '1', '--json'];
  const { code, stderr, json } = await runCli(args, {
    ...(await exampleLedger()),
    LC_ALL: '',
    LC_MESSAGES: '',
    LANG: CHINESE,
  });
  const message = '转入基金不能与转出基金相同，请更换 --to。';
  assert.equal([code, stderr, json().message], [1, `SAME_PRODUCT：${message}\n`, message]);
});

test('LC_ALL comes before LC_MESSAGES, and that before LANG', async () => {
  const runs = await Promise.all([
    runCli(['status'], { MYSQL_PORT: '0', LC_ALL: '', LC_MESSAGES: CHINESE, LANG: 'en_US.UTF-8' }),
    runCli(['status'], { MYSQL_PORT: '0', LC_ALL: 'C', LC_MESSAGES: CHINESE, LANG: CHINESE }),
  ]);
  assert.equal(
    runs.map(({ stderr }) => stderr),
    ['VALIDATION_FAILED：MYSQL_PORT：不得小于 1\n', 'VALIDATION_FAILED: MYSQL_PORT: must be at least 1\n'],
  );
});

test('a wrong command line is explained in Chinese', async () => {
  const { code, stderr } = await runCli(['account', CUSTOMER, '--status', 'cold'], { LC_ALL: CHINESE });
  assert.is(code, 2);
  assert.is(
    stderr,
    '错误：选项“--status <status>”的取值“cold”无效。可选值为 active, frozen, closed。\n用法见“fund-ledger account --help”。\n',
  );
});

test("so is the way to a subcommand's help", async () => {
  const { stderr } = await runCli(['exchange', 'read'], { LC_ALL: CHINESE });
  assert.match(stderr, '用法见“fund-ledger exchange read --help”。');
});

test("reconcile's warnings are in Chinese", async () => {
  const row = (qty: string) => `${CUSTOMER},${BOND},${qty}`;
  const file = csvFile('customer_id,product_id,qty', row('30000'), row('20000'));
  const { code, stdout } = await runCli(['reconcile', file], { ...(await exampleLedger()), LC_ALL: CHINESE });
  assert.is(code, 0);
  assert.match(stdout, /^[^\n]*\p{Script=Han}/u);
});

test.run();
