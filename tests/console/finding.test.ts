import * as assert from 'uvu/assert';
import { resultOf } from '../support/ledger.js';
import { redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, EXAMPLE, seedCustomer, seedNav, STOCK } from '../support/seed.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: finding things');

test('a customer is found by name, Back returns to the page of results, and a near id is warned of', async (open, {
  ledger,
}) => {
  const ids = Array.from({ length: 25 }, (_, index) => `W${10 + index}`);
  await Promise.all(ids.map((id) => ledger.putCustomer(id, { name: `王小明${id}` })));
  const page = await open('accounts', { roles: ['trader'], locale: 'zh-CN' });
  await field(page, '客户姓名或编号').fill('小明');
  await press(page, '查找');
  await sees(page, '王小明W29');
  await press(page, '下一页');
  await follow(page, 'W34');
  await sees(page, '该账户没有持仓');
  await page.goBack();
  await sees(page, /W30.*W34.*第 2 页/, '选择客户');
  assert.is(await field(page, '客户姓名或编号').inputValue(), '小明');
  await field(page, '客户姓名或编号').fill(CUSTOMER);
  await sees(page, '条件已修改');
  assert.not(await page.getByText('王小明W34').isVisible());
  await press(page, '查找');
  await sees(page, '华夏模拟稳健债券', '份额批次');

  await go(page, 'accounts');
  await press(page, '开户');
  await field(page, '新客户编号').fill('cust-1001');
  await field(page, '姓名').fill('赵六');
  await press(page, '保存');
  await sees(page, /已有编号几乎相同的账户.*CUST-1001 演示客户甲/);
  assert.equal((await ledger.customers({ search: '赵六' })).items, []);
  await press(page, '仍然开户');
  await page.getByRole('heading', { name: '赵六' }).waitFor();
});

test('lists take any spelling of a fund and a customer’s name, and keep them in the address', async (open, {
  ledger,
}) => {
  await ledger.trade(EXAMPLE);
  await ledger.trade(redeem('123', { customer_id: 'CUST-1002' }));
  const page = await open('trades', { roles: ['trader'] });
  await field(page, 'Fund').fill('003095.OF');
  await press(page, 'Filter');
  await sees(page, /华夏模拟稳健债券.*→ 华夏模拟医疗健康股票(?!.*123\.00)/, 'Newest first');
  assert.match(page.url(), `product_id=${STOCK}`);

  await field(page, 'Fund').fill('');
  await field(page, 'Customer').fill('客户乙');
  await page.locator('datalist option[value="CUST-1002"]').waitFor({ state: 'attached' });
  await press(page, 'Filter');
  await sees(page, /123\.00(?!.*53,456\.95)/, 'Newest first');
  await page.goBack();
  await sees(page, '53,456.95', 'Newest first');
  assert.equal(
    [await field(page, 'Fund').inputValue(), await field(page, 'Customer').inputValue()],
    [STOCK, ''],
  );

  await go(page, 'funds');
  await field(page, 'Search by name, code or company').fill('198.OF');
  await follow(page, '华夏模拟现金宝货币');
  await page.getByRole('heading', { name: '华夏模拟现金宝货币' }).waitFor();
  await page.goBack();
  await sees(page, /Dealing\s*华夏模拟现金宝货币/);
  assert.is(await page.locator('tbody tr').count(), 1);
});

test('an alert shows both names, the day that it is filtered by, and who decided when', async (open, {
  ledger,
}) => {
  await ledger.putCustomer('CUST-1007', { name: 'Renamed Since' });
  const page = await open('alerts', { roles: ['risk_officer'] });
  await sees(
    page,
    /Renamed Since.*name then\s*Demo Listed Person\s*Name on the list\s*Person, Demo Listed\s*List\s*Made-up list/,
    'Watch-list name',
  );
  const [{ alert_id }] = (await ledger.alerts({ rule: 'AML' })).items as [any];
  await ledger.handleAlert(alert_id, { decision: 'confirmed', note: 'Same passport' }, { actor: 'amy' });
  await field(page, 'Note').fill('Another person');
  await press(page, 'Dismiss');
  await sees(page, /Confirmed\s*Decided by\s*amy\s*Decided at\s*2026-03-02 10:00:00\s*Note\s*Same passport/);

  // An order is screened when it is confirmed, which here is the morning after its trade date.
  await seedCustomer(ledger, 'RICH', [[BOND, '600000', 400]]);
  await resultOf(ledger.placeOrder(redeem('600000', { customer_id: 'RICH' })));
  ledger.clock.set('2026-03-03T09:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0000');
  await ledger.confirm({ date: '2026-03-02' });
  const DATES = /Business date\s*2026-03-02\s*Raised at\s*2026-03-03 09:00:00/;
  await press(page, 'Filter');
  await sees(page, DATES);
  await field(page, 'Business date from').fill('2026-03-03');
  await press(page, 'Filter');
  await sees(page, 'No alert matches');
});

test.run();
