import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { BOND, CUSTOMER, EXAMPLE, seedCustomer, seedExample, STOCK } from '../support/seed.js';
import { withDatabase } from '../support/tables.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: books');

async function downloadedLines(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Download CSV')]);
  return (await readFile(await download.path(), 'utf8')).trimEnd().split('\r\n');
}

/** The text on paper. With `byButton`, it is what the page holds when it asks the browser to print. */
async function printed(page: Page, byButton = true) {
  if (byButton) {
    await page.evaluate('void (window.asked = new Promise((resolve) => (window.print = resolve)))');
    await press(page, 'Print');
    await page.evaluate('window.asked');
  }
  await page.emulateMedia({ media: 'print' });
  const text = await page.locator('body').innerText();
  await page.emulateMedia({ media: 'screen' });
  await page.evaluate("dispatchEvent(new Event('afterprint'))");
  return text;
}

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

test(
  "a report's figures never stand under other dates, and Back brings them again",
  async (open, { ledger }) => {
    await seedExample(ledger);
    await ledger.trade(EXAMPLE);
    const page = await open('report', { roles: ['auditor'] });
    await field(page, 'From').fill('2026-03-02');
    await field(page, 'To').fill('2026-03-02');
    await press(page, 'Run the report');
    await sees(
      page,
      new RegExp(`${(await ledger.product(STOCK)).name}\\s*${STOCK}\\s*0\\.00\\s*53,456\\.95`),
      'Shares',
    );
    assert.match(await printed(page), /2026-03-02 to 2026-03-02.*252\.40.*463\.50.*auditor printed it/s);
    assert.is((await downloadedLines(page)).length, 3);

    await field(page, 'From').fill('2026-03-01');
    await page.getByRole('region', { name: 'Shares' }).waitFor({ state: 'hidden' });
    await field(page, 'To').fill('2026-03-01');
    await press(page, 'Run the report');
    await sees(page, '2026-03-01 to 2026-03-01');
    await page.goBack();
    await sees(page, '53,456.95', 'Shares');
    assert.is(await field(page, 'To').inputValue(), '2026-03-02');
  },
  { demo: false },
);

test(
  'an auditor gets all of a statement and of one actor’s log, on paper and in a file',
  async (open, { ledger }) => {
    await seedExample(ledger);
    await seedCustomer(ledger, 'BUSY', [[BOND, '50000', 400]]);
    const trade = { customer_id: 'BUSY', trade_type: 'redeem', product_id: BOND, qty: '10' } as const;
    const actor = '=amy()';
    const sell = (_: unknown, index: number) =>
      ledger.trade({ ...trade, client_request_id: `k${index}` }, { actor });
    await Promise.all(Array.from({ length: 105 }, sell));
    const page = await open('statement?customer=BUSY&from=2026-03-02&to=2026-03-02', { roles: ['auditor'] });
    await press(page, 'Next');
    await page.reload();
    await sees(page, /48,950\.00.*Page 2/, 'Movements');
    assert.match(await printed(page, false), 'This is only the page that was on the screen');
    const statement = await printed(page);
    assert.is(statement.match(/Redemption/g)?.length, 105);
    assert.not.match(statement, /only the page|Page 2/);
    assert.is((await downloadedLines(page)).length, 106);

    await go(page, 'audit-log');
    await follow(page, actor);
    await sees(page, `By ${actor}`);
    assert.is(await field(page, 'Actor').inputValue(), actor);
    const log = await printed(page);
    assert.is(log.match(/Redemption completed/g)?.length, 105);
    assert.not.match(log, /redeem_completed|Account opened/);
    const lines = await downloadedLines(page);
    assert.is(
      lines.filter((line) => line.includes(",'=amy(),") && line.includes('redeem_completed')).length,
      105,
    );

    const entry = (await ledger.auditLog()).items[0]!;
    ledger.auditLog = async ({ limit }: any) => ({
      items: Array(Number(limit)).fill({ ...entry, detail: {} }),
      next: 'more',
    });
    await press(page, 'Print');
    await sees(page, 'more than 5,000 rows');
  },
  { demo: false },
);

test(
  'a verification shows its progress, outlasts the page, starts once and lists what it finds',
  async (open, { ledger }) => {
    await seedExample(ledger);
    await ledger.trade(EXAMPLE);
    await ledger.status({ wait: true });
    await withDatabase(ledger.parts.settings, 'core', (db) => db('core_trade').update({ amount: '1.23' }));
    const { verify } = ledger;
    let [started, goOn] = [0, () => {}];
    ledger.verify = async (options) => {
      started++;
      options?.onProgress?.(1, 4, 'decisions');
      await new Promise<void>((resolve) => (goOn = resolve));
      return verify(options);
    };
    const page = await open('operations', { roles: ['ops'] });
    await page.getByRole('button', { name: 'Verify now' }).dblclick();
    await sees(page, 'Deciding everything again 25%').finally(() => ledger.startVerification());
    await page.reload();
    await sees(page, /ops started it.*25%/, 'Verify the ledger').finally(() => goOn());
    await sees(page, /Discrepancies: 2\..*core_trade\.amount.*1\.23/, 'Verify the ledger');
    assert.is(started, 1);
    assert.is(await page.getByText('Nothing needs attention').count(), 0);
  },
  { demo: false },
);

test.run();
