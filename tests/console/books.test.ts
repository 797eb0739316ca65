import { readFile } from 'node:fs/promises';
import * as assert from 'uvu/assert';
import { BOND, CUSTOMER, EXAMPLE, STOCK } from '../support/seed.js';
import { browserTests, field, go, press, sees } from './browser.js';

const test = browserTests('console: books');

test('a customer prints their statement, and the back office reads the register and the settlement', async (open, api) => {
  await api.ledger.trade(EXAMPLE);
  const own = await open('statement', { roles: ['customer'], customerId: CUSTOMER, locale: 'zh-CN' });
  await field(own, '起始日').fill('2026-03-02');
  await field(own, '截止日').fill('2026-03-02');
  await press(own, '生成对账单');
  await sees(own, /转换转入.*53,456\.95\s*0\.9500\s*50,784\.10\s*252\.40/, '变动明细');
  const [download] = await Promise.all([own.waitForEvent('download'), press(own, '下载 CSV')]);
  assert.match(await readFile(await download.path(), 'utf8'), `convert_in,${STOCK},direct,53456.95`);
  await own.emulateMedia({ media: 'print' });
  const paper = await own.locator('body').innerText();
  assert.match(paper, `${CUSTOMER} · 2026-03-02 至 2026-03-02`);
  assert.not.match(paper, /下载 CSV|生成对账单|退出/);

  const page = await open('register', { roles: ['auditor'] });
  await field(page, 'Fund').selectOption(STOCK);
  await field(page, 'As of').fill('2026-03-02');
  await press(page, 'Show the register');
  await sees(page, new RegExp(`${CUSTOMER}\\s*Individual\\s*Direct\\s*53,456\\.95`), 'Holdings');
  await go(page, 'settlement');
  await field(page, 'Value date').fill('2026-03-05');
  await press(page, 'Show the settlement');
  await sees(
    page,
    new RegExp(`${BOND}\\s*Direct\\s*Conversion out\\s*0\\.00\\s*51,`),
    'By distributor and kind',
  );
});

test.run();
