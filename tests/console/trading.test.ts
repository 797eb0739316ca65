import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedDistributors, STOCK } from '../support/seed.js';
import { field, follow, press, sees } from './acts.js';
import { browserTests, PHONE } from './browser.js';

const test = browserTests('console: trading');

const FORM = `trade?customer=${CUSTOMER}&from=${BOND}`;

async function fillInExample(page: Page) {
  await field(page, 'Into').selectOption(STOCK);
  await field(page, 'Shares').fill('50,000');
  await sees(page, '53,456.95', 'Quote');
}

test('a newcomer follows the links to a conversion, its audit sheet and rebuilt tables', async (open) => {
  const page = await open('');
  await follow(page, /Convert shares/);
  assert.not.match(page.url(), 'token');
  await follow(page, CUSTOMER);
  await field(page, 'Out of').selectOption(BOND);
  await fillInExample(page);
  // The second lot, worth 20,600.00, is 3 days old, and falls from 1.5% to 1.0% at 7.
  await sees(page, 'Waiting 4 days, until 2026-03-06, would save ¥103.00');
  await press(page, 'Trade now');
  await sees(page, '53,456.95', 'Trade completed');

  await follow(page, 'See the audit sheet');
  await sees(page, 'Proved.');
  await sees(page, /requested.*taken out.*credited.*completed/s, 'Events');
  await sees(page, /154\.50.*309\.00.*0\.0080.*252\.40.*50,784\.10 ÷ 0\.9500.*53,456\.95/, 'Worked sheet');
  await follow(page, /Rebuild the tables/);
  await press(page, 'Rebuild all');
  await sees(page, 'Rebuilt core, reference, risk');
});

test('a conversion can be made by keyboard alone', async (open, api) => {
  const page = await open(FORM);
  await sees(page, 'Use all');
  async function tabTo(label: string) {
    for (let presses = 0; presses < 100; presses++) {
      await page.keyboard.press('Tab');
      if ((await page.evaluate('document.activeElement.labels?.[0]?.textContent')) === label) return;
    }
    assert.unreachable(`Tab does not reach ${label}`);
  }
  await tabTo('Into');
  await page.keyboard.press('ArrowDown');
  await tabTo('Shares');
  await page.keyboard.type('1000');
  await sees(page, 'The account gets');
  await page.keyboard.press('Enter');
  await sees(page, 'Trade completed');
  await page.keyboard.press('Enter');
  await sees(page, 'Proved.');
  assert.is((await api.ledger.trades(CUSTOMER)).items[0]?.actual_qty, '1000.00');
});

test('a trade whose answers are lost keeps its key, over retries and a reload', async (open, api) => {
  const page = await open(FORM);
  await fillInExample(page);
  const keys: string[] = [];
  let losing = true;
  await page.route('**/api/simulate/trade', async (route) => {
    keys.push(route.request().postDataJSON().client_request_id);
    const response = await route.fetch();
    await (losing ? route.abort() : route.fulfill({ response }));
  });
  await press(page, 'Trade now');
  await sees(page, 'may or may not have gone through');
  losing = false;
  await page.reload();
  await press(page, 'Send it again');
  await sees(page, '53,456.95', 'Trade completed');
  assert.equal([keys.length, new Set(keys).size], [5, 1]);
  assert.is((await api.ledger.trades(CUSTOMER)).items.length, 1);
});

test('a refusal shows in the quote, and nothing can be submitted', async (open, api) => {
  const page = await open(FORM);
  await fillInExample(page);
  for (const [typed, refusal] of [
    ['50000.01', 'Only 50,000.00 shares'],
    ['1,5', 'Write a number such as'],
  ] as const) {
    await field(page, 'Shares').fill(typed);
    await sees(page, refusal, 'Quote');
    await field(page, 'Shares').press('Enter');
  }
  assert.equal((await api.ledger.trades(CUSTOMER)).items, []);
});

test('at a distributor, the form offers that holding, and an order once the fund deals by them', async (open, {
  ledger,
}) => {
  await seedDistributors(ledger, 'BANK');
  await seedCustomer(ledger, CUSTOMER, [[BOND, '700', 400, '650', 'BANK']]);
  await ledger.placeOrder(subscribe('100'));
  const page = await open(FORM);
  await field(page, 'Distributor').selectOption('BANK');
  await page.getByRole('radio', { name: 'Redeem' }).check();
  await field(page, 'On large redemptions').selectOption('cancel');
  await press(page, 'Use all');
  await sees(page, '721.00', 'Quote');
  await press(page, 'Place the order');
  await follow(page, 'See the audit sheet');
  await sees(page, /BANK.*700\.00 shares.*Cancel the rest/);
  await ledger.importFile({ kind: 'calendar', content: [{ date: '2026-03-02' }] });
  await page.reload();
  await sees(page, /Order moved.*market was closed\. Trade date 2026-03-02 → 2026-03-03/, 'Events');
});

test('a customer on a phone, in Chinese, orders and cancels', async (open, api) => {
  const page = await open('', { ...PHONE, roles: ['customer'], customerId: CUSTOMER, locale: 'zh-CN' });
  await sees(page, '2026-03-06 起 1.00%', '份额批次');
  await follow(page, '办理交易');
  await page.getByRole('radio', { name: '申购' }).check();
  await field(page, '申购基金').selectOption(BOND);
  await field(page, '金额（元）').fill('１００３０');
  // 10,030 / 1.003 / 1.03 = 9,708.737…
  await sees(page, /预计可得\s*9,708\.74/);
  await press(page, '提交申请');
  await follow(page, '查看详情');
  await press(page, '撤单');
  await press(page, '确认撤单');
  await sees(page, '已撤单');
  assert.is((await api.ledger.trades(CUSTOMER)).items[0]?.status, 'cancelled');
});

test.run();
