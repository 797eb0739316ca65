import * as assert from 'uvu/assert';
import { resultOf } from '../support/ledger.js';
import { BOND, CUSTOMER, EXAMPLE, seedCustomer, seedFund, STOCK, type LotSeed } from '../support/seed.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';
import { giveBack } from './chromium.js';

const test = browserTests('console: pages');

const MARKUP = '<img src=x onerror=alert(1)>';

test("users' text stays text", async (open, api) => {
  await seedFund(api.ledger, BOND, { name: MARKUP, nav: null });
  await api.ledger.importFile({ kind: 'distributors', content: [{ distributor_id: 'BANK', name: MARKUP }] });
  const page = await open('accounts');
  await press(page, 'Open an account');
  await field(page, 'New customer id').fill(CUSTOMER);
  await field(page, 'Name').fill(MARKUP);
  await press(page, 'Save');
  await sees(page, 'That id has an account already.');
  await field(page, 'New customer id').fill('CUST-9');
  await press(page, 'Save');
  await page.getByRole('heading', { name: MARKUP }).waitFor();

  const { group_id } = await resultOf(api.ledger.trade({ ...EXAMPLE, qty: '10' }, { actor: MARKUP }));
  for (const place of [
    'accounts',
    `accounts/${CUSTOMER}`,
    'trade?customer=CUST-9',
    'funds',
    'distributors',
    `trades/${group_id}`,
    `audit-log?customer_id=${CUSTOMER}`,
  ]) {
    await go(page, place);
    await sees(page, MARKUP);
    assert.is(await page.locator('main img').count(), 0, place);
  }
});

test("an edit of a name sends no risk level, and cannot undo someone else's edit", async (open, api) => {
  const page = await open(`accounts/${CUSTOMER}`);
  const sent = [];
  page.on('request', (request) => request.method() === 'PUT' && sent.push(request.postDataJSON()));
  await press(page, 'Edit');
  await field(page, 'Name').fill('New Name');
  await api.ledger.putCustomer(CUSTOMER, { risk_level: 'C1', risk_expires_at: '2027-01-01' });
  await press(page, 'Save');
  await sees(page, 'Someone else has changed this customer');
  await press(page, 'Try again');
  await sees(page, 'C1 ·');
  assert.is(await field(page, 'Risk level').inputValue(), 'C1');
  await field(page, 'Name').fill('New Name');
  await press(page, 'Save');
  await page.getByRole('heading', { name: 'New Name' }).waitFor();
  await press(page, 'Edit');
  await field(page, 'Risk level').selectOption('C2');
  await press(page, 'Save');
  await sees(page, 'C2 ·');
  await press(page, 'Edit');
  await field(page, 'Holder type').selectOption('institution');
  await press(page, 'Save');
  await sees(page, /CUST-1001\s*Institution/);
  assert.equal(sent, [
    { name: 'New Name' },
    { name: 'New Name' },
    { risk_level: 'C2', risk_expires_at: '2027-01-01' },
    { holder_type: 'institution' },
  ]);
});

test('both lists of trades show a forced redemption', async (open, api) => {
  await api.ledger.trade({
    customer_id: CUSTOMER,
    trade_type: 'redeem',
    product_id: 'PROD-510300',
    qty: '24100',
  });
  // The other 900 shares, at 1.2875.
  const page = await open('');
  for (const place of [`accounts/${CUSTOMER}`, 'trades']) {
    await go(page, place);
    await sees(page, /\+ 900\.00 forced.*\+ 1,158\.75 forced/s);
  }
});

test('each role is offered what it may do', async (open) => {
  const menus = {
    customer: 'Home, New trade, Statement, Funds, Calendar',
    trader:
      'Home, Accounts, New trade, Dividends and splits, Trades, Movements, Statement, Funds, Distributors, Calendar',
    risk_officer:
      'Home, Accounts, Alerts, Dividends and splits, Trades, Movements, Statement, Funds, Distributors, Calendar',
    auditor:
      'Home, Accounts, Alerts, Evening, Dividends and splits, Settlement, Trades, Movements, Statement, Register, Report, Audit log, Funds, Distributors, Calendar, Operations',
    ops: 'Home, Accounts, Transfers, Reversals, Evening, Order files, Exchange files, Imports, Dividends and splits, Income and carries, Settlement, Trades, Movements, Statement, Register, Report, Funds, Distributors, Calendar, Operations',
  };
  for (const [role, menu] of Object.entries(menus)) {
    const page = await open('', { roles: [role], customerId: role === 'customer' ? CUSTOMER : undefined });
    await sees(page, 'Sign out');
    assert.is((await page.getByRole('navigation').getByRole('link').allInnerTexts()).join(', '), menu);
    await go(page, role === 'ops' ? 'alerts' : 'imports');
    await sees(page, 'Your role may not open this page.');
    await giveBack(page);
  }
});

test('signing in, out, and in another language', async (open, api) => {
  const page = await open('', { roles: [] });
  await field(page, 'Access token').fill('not.a.token');
  await press(page, 'Sign in');
  await sees(page, 'That token is not valid here');
  await press(page, '中文');
  await field(page, '访问令牌').fill(await api.tokenOf(['trader']));
  await press(page, '登录');
  await sees(page, '暂无交易');
  await press(page, '退出');
  await field(page, '访问令牌').waitFor();
});

test('a list loads, fails, recovers, and goes a page at a time', async (open, api) => {
  await seedCustomer(
    api.ledger,
    'MANY',
    Array.from({ length: 45 }, (_, index): LotSeed => [BOND, '1', 100 - index]),
  );
  const page = await open('');
  const asked = page.waitForRequest(/\/lots\?limit=20$/);
  let fail = () => {};
  await page.route(/\/lots/, (route) => void (fail = () => void route.abort()), { times: 1 });
  await go(page, 'accounts/MANY');
  await asked;
  await sees(page, 'Loading…', 'Lots');
  fail();
  await sees(page, 'The ledger did not answer', 'Lots');
  await press(page, 'Try again');
  for (const [last, button] of [
    ['L20', 'Next'],
    ['L40', 'Next'],
    ['L45', 'Previous'],
  ] as const) {
    await sees(page, last, 'Lots');
    await press(page, button);
  }
  await sees(page, /L21.*L40.*Page 2/, 'Lots');
});

test("a fund shows its terms, and its chart's NAVs can be read by keyboard", async (open, api) => {
  const page = await open('funds');
  await field(page, 'Search by name, code or company').fill('003095');
  await follow(page, /医疗健康/);
  await sees(page, /Under 7 days\s*1\.50%/, 'Fees');
  await sees(page, /2026-03-01\s*0\.9500/, 'NAV');
  await page.getByRole('slider').press('ArrowLeft');
  const [, before] = (await api.ledger.navs(STOCK)).items;
  await sees(page, `${before?.nav_date}${before?.nav}`, 'NAV');

  await seedFund(api.ledger, 'LOCKED', { lock_months: 12, daily_purchase_limit: '1000.00' });
  const tier = { min_hold_days: 0, max_hold_days: '', rate: '0.002' };
  await api.ledger.importFile({
    kind: 'fees',
    content: [{ product_id: 'LOCKED', holder_type: 'institution', ...tier }],
  });
  await go(page, 'funds/LOCKED');
  await sees(page, /Daily purchase limit\s*¥1,000\.00\s*Lock\s*12 months/, 'Terms');
  await sees(page, /Institution.*0\.20%/, 'Fees');
});

test.run();
