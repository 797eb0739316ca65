import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { dividendOf } from '../support/example.js';
import { redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, seedAction, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: what is shown is what runs');

const TRADER = { roles: ['trader'] };
const INDEX = 'PROD-510300';

const lacks = (page: Page, text: string) => page.getByText(text).first().waitFor({ state: 'hidden' });

test('a trade runs at the figures that were quoted, or is asked again', async (open, { ledger }) => {
  const page = await open(`trade?customer=${CUSTOMER}&from=${BOND}`, TRADER);
  await field(page, 'Find the fund to buy').fill('202101.OF');
  await sees(page, '南山模拟纯债增利债券 · Another company’s: redeem, and then subscribe');
  assert.is(await page.locator('optgroup[disabled] option[value="PROD-202101"]').count(), 1);
  await field(page, 'Find the fund to buy').fill('３０９５');
  assert.is(await field(page, 'Into').inputValue(), STOCK);
  await field(page, 'Shares').fill('５０,０００.００');
  await sees(page, '53,456.95', 'Quote');

  await field(page, 'Fee discount').fill('80');
  await sees(page, 'such as 80% or 0.8', 'Quote');
  await field(page, 'Fee discount').press('Enter');
  await field(page, 'Fee discount').fill('100%');
  await sees(page, '53,456.95', 'Quote');

  await seedNav(ledger, STOCK, '2026-03-02', '1.0000');
  await press(page, 'Trade now');
  await sees(page, 'The quote has changed');
  // The same 50,784.10 now buys shares at 1.
  await sees(page, /The account gets\s*50,784\.10/, 'Quote');
  assert.equal((await ledger.trades(CUSTOMER)).items, []);
  await press(page, 'Trade now');
  await sees(page, /华夏模拟稳健债券.*华夏模拟医疗健康股票.*Credited\s*50,784\.10/, 'Trade completed');

  await follow(page, 'See the details');
  await sees(page, 'Conversion');
  await page.goBack();
  await sees(page, /Credited\s*50,784\.10/, 'Trade completed');
  assert.is((await ledger.trades(CUSTOMER)).items.length, 1);
});

test('an order shows its day, and is asked again once the cut-off has passed', async (open, { ledger }) => {
  ledger.clock.set('2026-03-02T14:59:00');
  const page = await open('', { roles: ['customer'], customerId: CUSTOMER, locale: 'zh-CN' });
  await page.getByRole('row', { name: '稳健债券' }).getByRole('link', { name: '赎回' }).click();
  await field(page, '份额').fill('1,000');
  await sees(page, /按 2026-03-02 的净值确认.*确认日为 2026-03-03.*15:00:00 前可撤单/, '试算');
  ledger.clock.set('2026-03-02T15:00:01');
  await press(page, '提交申请');
  await sees(page, '本次未下单。现在下单的交易日为 2026-03-03');
  await sees(page, '按 2026-03-03 的净值确认', '试算');
  await press(page, '提交申请');
  await sees(page, /1,000\.00 份.*按 2026-03-03 的净值确认/, '下单成功');
  assert.equal(
    (await ledger.trades(CUSTOMER)).items.map(({ trade_date }) => trade_date),
    ['2026-03-03'],
  );

  // Between a dividend's NAV and its run there is no estimate, and orders go on.
  await seedAction(ledger, INDEX, dividendOf('2026-03-03', '0.01'));
  ledger.clock.set('2026-03-03T20:00:00');
  await seedNav(ledger, INDEX, '2026-03-03', '1.2775');
  await go(page, `trade?from=${INDEX}&type=redeem`);
  await field(page, '份额').fill('1,000');
  await sees(page, '暂时无法估算', '试算');
  await press(page, '提交申请');
  await sees(page, '按 2026-03-04 的净值确认', '下单成功');
});

test('a refusal changes no fund, agrees with the free shares, and goes with the next edit', async (open, {
  ledger,
}) => {
  const page = await open(`trade?customer=${CUSTOMER}&from=${BOND}&type=redeem`, TRADER);
  await field(page, 'Shares').fill('24100');
  await sees(page, 'The account gets', 'Quote');
  await ledger.trade(redeem('50000'));
  await press(page, 'Trade now');
  await sees(page, 'Not enough free shares', 'Quote');
  await sees(page, /(?<![\d,])0\.00 are free\./);
  await sees(page, `${BOND} · No shares are held here`);
  assert.is(await field(page, 'Out of').inputValue(), BOND);
  await field(page, 'Shares').press('Enter');

  await field(page, 'Out of').selectOption(INDEX);
  assert.is(await field(page, 'Shares').inputValue(), '');
  await field(page, 'Shares').fill('24100');
  await sees(page, 'The account gets', 'Quote');
  assert.is(await page.getByRole('alert').count(), 0);
  assert.is((await ledger.trades(CUSTOMER)).items.length, 1);

  // At 1.2875 less 0.5%, the 24,100 pay 30,873.61, and the 900 that are forced out pay 1,152.96.
  await sees(page, /The account gets\s*¥32,026\.57/, 'Quote');
  await press(page, 'Trade now');
  await sees(page, /Paid out\s*¥32,026\.57.*Also redeemed\s*900\.00/, 'Trade completed');

  await seedFund(ledger, 'LOCKED', { lock_months: 12 });
  await seedCustomer(ledger, 'SAVER', [['LOCKED', '6442.22', 30]]);
  await go(page, 'trade?customer=SAVER&type=redeem');
  await sees(page, /(?<![\d,])0\.00 are free\./);
  await lacks(page, '6,442.22 are free');
});

test('an unknown outcome follows its own user to every page, and nobody else', async (open, api) => {
  const page = await open(`trade?customer=${CUSTOMER}&from=${BOND}&type=redeem`, TRADER);
  const signInAs = async (roles: string[]) => {
    await press(page, 'Sign out');
    await field(page, 'Access token').fill(await api.tokenOf(roles));
    await press(page, 'Sign in');
    await sees(page, 'Latest trades');
  };
  const UNKNOWN = 'This trade may or may not have gone through';
  await field(page, 'Shares').fill('1000');
  await sees(page, 'The account gets', 'Quote');
  await page.route('**/api/simulate/trade', async (route) => (await route.fetch(), route.abort()));
  await press(page, 'Trade now');
  await sees(page, 'Send it again', UNKNOWN);
  await page.unrouteAll();
  await go(page, 'funds');
  await sees(
    page,
    new RegExp(`${UNKNOWN}${CUSTOMER}, Redeem, 华夏模拟稳健债券 · ${BOND}, 1,000 shares.*Dealing`),
  );

  await signInAs(['trader', 'auditor']);
  await go(page, `trade?customer=${CUSTOMER}`);
  await field(page, 'Shares').waitFor();
  assert.is(await page.getByText(UNKNOWN).count(), 0);

  await signInAs(['trader']);
  await follow(page, 'Find out');
  await press(page, 'Send it again');
  await sees(page, '1,000.00 shares', 'Trade completed');
  await go(page, 'funds');
  await sees(page, 'Dealing');
  assert.is(await page.getByText(UNKNOWN).count(), 0);
  assert.is((await api.ledger.trades(CUSTOMER)).items.length, 1);
});

test('a freeze keeps its fund over a cut connection, and its release asks first', async (open, {
  ledger,
}) => {
  const page = await open(`accounts/${CUSTOMER}`, { roles: ['risk_officer'] });
  await press(page, 'Freeze shares');
  await field(page, 'Fund').selectOption(INDEX);
  await field(page, 'Shares').fill('1,200.00');
  await field(page, 'Reason').fill('Court order');
  await page.route('**/api/**', (route) => route.abort());
  await press(page, 'Freeze');
  await press(page, 'Leave it: I will check the account');
  await sees(page, 'The ledger did not answer', 'Frozen shares');
  assert.is(await field(page, 'Fund').inputValue(), INDEX);

  await page.unrouteAll();
  await page.route('**/freezes', async (route) => (await route.fetch(), route.abort()));
  await press(page, 'Freeze');
  await sees(page, `${INDEX}, 1,200.00 shares`, 'These shares may or may not be frozen');
  await page.unrouteAll();
  await press(page, 'Send it again');
  await press(page, 'Release');
  await sees(page, `Release 1,200.00 shares of 华夏模拟宽基300指数 · ${INDEX}, frozen for “Court order”?`);
  await press(page, 'Leave it as it is');
  assert.equal(
    (await ledger.freezes(CUSTOMER)).items.map((it) => [it.product_id, it.qty, it.released_at]),
    [[INDEX, '1200.00', null]],
  );
});

test.run();
