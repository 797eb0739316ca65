import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli } from '../support/cli.js';
import { openTestLedger } from '../support/ledger.js';
import { BOND, CUSTOMER, seedExample } from '../support/seed.js';

const CHINESE = 'zh_CN.UTF-8';

test('a refusal is in the language of the locale, and names the option', async () => {
  const ledger = await openTestLedger();
  await seedExample(ledger).finally(() => ledger.close());
  const args = ['convert', '--customer', CUSTOMER, '--from', BOND, '--to', BOND, '--qty', '1', '--json'];
  const { code, stderr, json } = await runCli(args, {
    ...ledger.env,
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

test.run();
