import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { addDays } from '../../src/domain/dates.js';
import { followSheet } from '../support/calculator.js';
import { dividendOf, splitOf } from '../support/example.js';
import { resultOf } from '../support/ledger.js';
import { BOND, CUSTOMER, EXAMPLE, seedAction, seedCalendar, seedFund } from '../support/seed.js';
import { printed } from '../support/sheet.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests, PHONE } from './browser.js';

const test = browserTests('console: funds and sheets');

/** The sheet on the page, written as the command line writes it. */
async function sheetOn(page: Page) {
  await page.locator('.sheet').waitFor();
  const lines = await page.locator('.sheet li:has(data)').evaluateAll((items) =>
    items.map((item: any) => {
      const formula = item.querySelector('.formula')?.textContent;
      const rounding = item.querySelector('small')?.textContent.slice(formula.length) ?? '';
      const value = item.querySelector('data').textContent;
      return `${item.firstChild.firstChild.textContent}: ${formula ? `${formula} = ` : ''}${value}${rounding}`;
    }),
  );
  return followSheet(lines.join('\n').replace(/(\d),(?=\d{3})/g, '$1'));
}

test("a trade's page has the command line's sheet, all that was paid, and the funds' names", async (open, {
  ledger,
}) => {
  const request = {
    customer_id: CUSTOMER,
    trade_type: 'redeem',
    product_id: 'PROD-510300',
    qty: '24100',
  } as const;
  const sold = (await resultOf(ledger.trade(request))).group_id;
  const converted = (await resultOf(ledger.trade({ ...EXAMPLE, fee_discount: '0.4' }))).group_id;
  const page = await open(`trades/${sold}`, { roles: ['customer'], customerId: CUSTOMER });
  // 31,028.75 and 1,158.75, each less 0.5%.
  await sees(page, /Paid out\s*¥32,026\.57\s*¥1,152\.96 of it is for the other 900\.00 shares/);
  await sees(page, /Forced redemption 华夏模拟宽基300指数.*L1001-5.*900\.00/, 'Worked sheet');
  assert.equal(await sheetOn(page), printed(await ledger.replay(sold)).figures);

  await press(page, '中文');
  await go(page, `trades/${converted}`);
  await sees(page, '折扣后费率', '计算明细');
  assert.equal(await sheetOn(page), printed(await ledger.replay(converted), 'zh').figures);
});

test('an order is cancelled only once the question is answered', async (open, { ledger }) => {
  const { group_id } = await resultOf(ledger.placeOrder(EXAMPLE));
  const page = await open(`trades/${group_id}`);
  await sees(page, 'Nothing was priced', 'Worked sheet');
  await press(page, 'Cancel the order');
  await press(page, 'Leave it as it is');
  assert.is((await ledger.group(group_id)).status, 'pending');
  await press(page, 'Cancel the order');
  await press(page, 'Cancel it');
  await sees(page, 'Order cancelled', 'Events');
});

test('the chart goes by date through all history, with its marks, by finger and by key', async (open, {
  ledger,
}) => {
  // 1,200 NAVs in the first third of the years, and then only three.
  const early = Array.from({ length: 1200 }, (_, index) => addDays('2016-03-01', index));
  const navs = [...early, '2021-03-01', '2024-03-01', '2026-02-27'];
  await seedFund(ledger, 'OLD', { nav: null });
  const content = navs.map((nav_date, index) => ({ product_id: 'OLD', nav_date, nav: `1.${1000 + index}` }));
  await ledger.importFile({ kind: 'navs', content, force: true });
  await seedCalendar(ledger, ['2021-01-01', '2024-01-01']);
  await seedAction(ledger, 'OLD', dividendOf('2021-03-01', '0.05'));
  await seedAction(ledger, 'OLD', splitOf('2024-03-01', '2'));
  const page = await open('funds', PHONE);
  const chartRequests: string[] = [];
  page.on('request', (request) => /chart/.test(request.url()) && chartRequests.push(request.url()));
  await field(page, 'Search by name, code or company').fill('OLD');
  await follow(page, 'Fund OLD');
  await page.getByRole('radio', { name: 'All' }).check();
  await sees(page, /2026-02-27\s*1\.2202.*Dividend\s*Split/, 'NAV');
  assert.is(chartRequests.length, 1);

  // Half way across is 2021, where going by count would give 2017.
  const chart = page.getByRole('slider');
  await chart.locator('canvas[width]').tap();
  await sees(page, /2021-03-01\s*1\.2200 Dividend · ¥0\.0500 a share/, 'NAV');
  await chart.press('ArrowRight');
  await sees(page, /2024-03-01\s*1\.2201 Split/, 'NAV');
  await chart.press('Home');
  await sees(page, /2016-03-01\s*1\.1000/, 'NAV');
  const painted = await chart.locator('canvas').evaluate((canvas: any) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return [...new Set(new Uint32Array(data.buffer))];
  });
  // The theme's amber and green, as bytes in reverse.
  assert.ok(painted.includes(0xff005a8a) && painted.includes(0xff3f7112));

  await page.getByRole('radio', { name: 'Table' }).check();
  await page.reload();
  await sees(page, /2026-02-27\s*1\.2202.*2021-03-01\s*Dividend.*2019-06-13\s*1\.2199/, 'NAV');
});

test('coming fees and terms, and the calendar, can be seen', async (open, { ledger }) => {
  const tier = { product_id: BOND, min_hold_days: 0, max_hold_days: '', rate: '0.0177' };
  await ledger.importFile({ kind: 'fees', content: [{ ...tier, effective_from: '2026-04-01' }] });
  const terms = await ledger.product(BOND);
  const { product_id, name, product_type, risk_level, fund_company, ta_code } = terms;
  const row = { product_id, name, product_type, risk_level, fund_company, ta_code };
  await ledger.importFile({
    kind: 'products',
    content: [{ ...row, subscribe_fee_rate: '0.006', can_subscribe: 'no', effective_from: '2026-05-06' }],
  });
  const page = await open(`funds/${BOND}`, { roles: ['customer'], customerId: CUSTOMER });
  await sees(page, /Under 7 days\s*1\.50%/, 'Fees');
  await sees(page, /0 days or more\s*1\.77%/, 'From 2026-04-01');
  await sees(
    page,
    /is\.\s*Subscriptions\s*Open → Closed\s*Subscription rate\s*0\.30% → 0\.60%$/,
    'From 2026-05-06',
  );
  ledger.clock.set('2026-04-01T00:00:00');
  assert.equal((await ledger.comingChanges(BOND)).items, [
    { effective_from: '2026-05-06', changes: { subscribe_fee_rate: '0.0060', can_subscribe: false } },
  ]);

  await follow(page, 'Calendar');
  await field(page, 'Year').selectOption('2025');
  // The Shanghai Stock Exchange dealt on 243 days of 2025.
  await sees(page, /Trading days\s*243/, '2025');
  const october = page.getByRole('table', { name: 'October' });
  await october.getByRole('cell', { name: '2025-10-08 closed' }).waitFor();
  assert.equal(await october.getByRole('row').nth(1).getByRole('cell').allInnerTexts(), [
    '',
    '',
    '1',
    '2',
    '3',
    '4',
    '5',
  ]);
});

test('an example on the reference page runs as it stands', async (open, api) => {
  const page = await open('');
  await page.goto(`${api.url}/docs#/Trading/post_simulate_trade`);
  await press(page, 'Authorize');
  await page.getByRole('textbox', { name: 'auth-bearer-value' }).fill(await api.tokenOf(['trader']));
  await press(page, 'Apply credentials');
  await press(page, 'Close');
  await press(page, 'Try it out');
  await press(page, 'Execute');
  await sees(page, '"in_qty": "53456.95"');
});

test.run();
