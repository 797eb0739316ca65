import * as assert from 'uvu/assert';
import { dividendOf } from '../support/example.js';
import { CALLER, resultOf } from '../support/ledger.js';
import { convert, redeem, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedAction, seedNav } from '../support/seed.js';
import { field, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: the language of refusals');

const CHINESE = { locale: 'zh-CN' };

test('a refusal names the label and the page, and follows the switch of language', async (open, {
  ledger,
}) => {
  const page = await open('accounts', CHINESE);
  await press(page, '开户');
  await field(page, '新客户编号').fill('CUST-7777');
  await field(page, '姓名').fill('王五');
  await field(page, '风险等级').selectOption('C3');
  await press(page, '保存');
  await sees(page, '测评有效期至：风险等级与测评有效期至须同时填写');
  const marked = page.locator('.field:has([aria-invalid=true])');
  assert.is(await marked.textContent(), '测评有效期至风险等级与测评有效期至须同时填写');
  await press(page, 'English');
  await sees(page, 'Valid until: Risk level and Valid until go together');
  assert.not.match(await page.locator('main').innerText(), 'risk_');
  await field(page, 'Valid until').fill('2030-01-01');
  await page.locator('[aria-invalid=true], .field-problem').first().waitFor({ state: 'detached' });

  await seedAction(ledger, BOND, dividendOf('2026-03-02', '0.01'));
  await go(page, `trade?customer=${CUSTOMER}&type=redeem&from=${BOND}`);
  await field(page, 'Shares').fill('100');
  await sees(
    page,
    /has not had that dividend yet\. Import that day's NAV, and confirm 2026-03-02 on the \S+ page/,
  );
  await press(page, '中文');
  await sees(page, /该账户的分红尚未处理。请先导入当日净值，再在“.+”页对 2026-03-02 执行确认。/);
});

test('a refusal gives the fund’s name, marks its figures, and offers no retry that cannot help', async (open, {
  ledger,
}) => {
  const { name } = await ledger.product(BOND);
  const page = await open(`trade?customer=${CUSTOMER}&type=redeem&from=${BOND}`, CHINESE);
  await field(page, '份额').fill('1234567');
  await sees(page, `${name} · ${BOND} 的可用份额只有 50,000.00 份，不足 1,234,567.00 份`, '试算');

  await go(page, 'trades?distributor_id=NOWHERE&status=lost');
  await sees(page, '输入内容有误');
  assert.equal(
    [await field(page, '销售商').inputValue(), await field(page, '状态').inputValue()],
    ['NOWHERE', 'lost'],
  );
  assert.is(await page.getByRole('button', { name: '重试' }).count(), 0);

  await go(page, 'operations');
  await field(page, '交易编号').fill('CNV-1');
  await press(page, '修复');
  await sees(page, '交易不存在');
  await field(page, '交易编号').fill('CNV-2');
  await page.getByRole('alert').waitFor({ state: 'detached' });

  await go(page, 'distributors');
  await sees(page, /direct\s*直销/);
});

test('alerts, a trade’s page and the audit log are in words, with no code and no JSON', async (open, {
  ledger,
}) => {
  await ledger.trade(subscribe('600000'), CALLER);
  const converted = await resultOf(ledger.trade(convert('1000'), CALLER));
  const failed = await resultOf(ledger.placeOrder(redeem('100'), CALLER));
  await ledger.freeze(
    CUSTOMER,
    { product_id: BOND, qty: '1', reason: '法院冻结', client_request_id: 'f1' },
    CALLER,
  );
  await ledger.setAccountStatus(CUSTOMER, { status: 'frozen', reason: '挂失' }, CALLER);
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0300');
  await ledger.confirm({ date: '2026-03-02' }, CALLER);

  const page = await open('alerts', CHINESE);
  await sees(page, '单笔交易 ¥600,000.00，达到 ¥500,000.00 的阈值。');
  await go(page, `trades/${failed.group_id}`);
  await sees(page, `客户 ${CUSTOMER} 的账户已冻结`, '事件时间线');
  await go(page, `trades/${converted.group_id}`);
  await sees(page, '补差费（按金额差）', '计算明细');
  await go(page, 'audit-log');
  await sees(page, new RegExp(`申请确认失败.*原因客户 ${CUSTOMER} 的账户已冻结，不能交易。`));
  // The printed log has every entry, each with all its details.
  await page.evaluate(
    'void (window.print = () => (window.printed = document.querySelector(".printed-entries").cloneNode(true)))',
  );
  await press(page, '打印');
  const printed = await page.waitForFunction('window.printed');
  const [text, labels] = await printed.evaluate((list: any) => [
    list.textContent,
    [...list.querySelectorAll('dt')].map((label) => label.textContent),
  ]);
  assert.match(text, /触发预警.*规则单笔大额/);
  assert.ok(labels.length > 100);
  assert.equal([...new Set(labels.filter((label: string) => !/\p{Script=Han}/u.test(label)))], []);
  assert.equal(text.match(/[{}]|RISK-0\d+|\b[a-z]+(_[a-z]+)+\b/g), null);
});

test.run();
