import { readFile } from 'node:fs/promises';
import iconv from 'iconv-lite';
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { fileOf, opening } from '../exchange/files.js';
import { BOND, CUSTOMER, seedNav, STOCK } from '../support/seed.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: files');

const upload = (page: Page, content: string | Buffer) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'data.csv', mimeType: 'text/csv', buffer: Buffer.from(content) });

const cellsIn = (page: Page, card: string) =>
  page
    .getByRole('region', { name: card, exact: true })
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));

test('no option outlives its file, and what is stored is what the preview showed', async (open, {
  ledger,
}) => {
  const [bond, stock] = [await ledger.product(BOND), await ledger.product(STOCK)];
  const navOf = (nav: string) => `净值日期,单位净值\n${stock.nav_date},${nav}\n`;
  const page = await open(`imports?kind=navs&product=${STOCK}`, { roles: ['ops'] });
  const correct = page.getByLabel('Correct what is recorded');
  const optionsAreBlank = async () =>
    assert.equal([await field(page, 'Fund').inputValue(), await correct.isChecked()], ['', false]);

  await upload(page, navOf('0.96'));
  await press(page, 'Preview');
  await sees(page, 'To change it, tick “Correct what is recorded”', 'Problems in the file');
  await correct.check();
  await press(page, 'Preview');
  const overwriting = (old: string) =>
    new RegExp(`will replace: 1.*${stock.name}.*${STOCK}.*${old} → 0\\.9600`);
  await sees(page, overwriting('0\\.9500'), 'Preview: nothing is stored yet');

  await seedNav(ledger, STOCK, stock.nav_date, '0.9700');
  await press(page, 'Import');
  await sees(page, 'The outcome has changed since the preview');
  await sees(page, overwriting('0\\.9700'), 'Preview: nothing is stored yet');
  assert.is((await ledger.product(STOCK)).nav, '0.9700');
  await press(page, 'Import');
  await sees(page, 'were replaced: 1', 'Imported');
  await optionsAreBlank();
  assert.not.match(page.url(), STOCK);

  // The next file is the bond fund's, and must not land on the stock fund.
  await upload(page, navOf(bond.nav));
  await press(page, 'Preview');
  await sees(page, 'name the fund with “Fund”', 'Problems in the file');
  await field(page, 'Fund').selectOption(BOND);
  await correct.check();
  await upload(page, navOf('0.99'));
  await sees(page, 'were for the last file, and have been cleared');
  await optionsAreBlank();
  assert.is((await ledger.product(STOCK)).nav, '0.9600');

  await go(page, 'submissions?distributor=002');
  await sees(page, 'Each row is one order');
  const order = (key: string) =>
    `客户编号,交易类型,基金代码,申请金额,申请单号\n${CUSTOMER},申购,110022,1000,${key}\n`;
  await upload(page, order('a'));
  await press(page, 'Preview');
  await sees(
    page,
    new RegExp(`Accepted: 1.*东湖模拟银行 · 002.*${bond.name}.*¥1,000\\.00`),
    'Preview: nothing is stored yet',
  );
  ledger.clock.set('2026-03-02T15:00:00');
  await press(page, 'Place the orders');
  await sees(page, /The outcome has changed.*2026-03-03/);
  await press(page, 'Place the orders');
  await sees(page, 'Accepted: 1', 'Submitted');
  await upload(page, order('b'));
  await press(page, 'Place the orders');
  await sees(page, 'Direct', 'Submitted');
  const { items } = await ledger.parts.tables.groups({ status: 'pending' });
  assert.equal(items.map((it) => it.distributor_id).sort(), ['002', 'direct']);
});

test('problems and warnings come as a table in Chinese, and name no option of the command line', async (open) => {
  const page = await open('imports?kind=navs', { roles: ['ops'], locale: 'zh-CN' });
  await upload(page, `基金代码,日期,DWJZ\n${`${BOND},2026-03-02,一\n`.repeat(25)}`);
  await press(page, '预览');
  await sees(page, '最先发现的 20 处问题', '文件中的问题');
  const problems = await cellsIn(page, '文件中的问题');
  assert.equal([problems.length, problems[19]], [20, ['21', 'DWJZ', '"一" 不是数字']]);

  await upload(page, `基金代码,净值日期,单位净值,来源\n${BOND},2026-03-02,9.9,网站\n`);
  await press(page, '预览');
  await sees(page, /相差超过 25%[^-]*请勾选“仍然导入”/, '文件中的问题');
  await page.getByLabel('仍然导入').check();
  await press(page, '预览');
  await sees(page, '未读取', '提示');
  assert.equal(await cellsIn(page, '提示'), [['整个文件', '—', '以下各列未读取："来源"。']]);

  await field(page, '文件内容').selectOption('customers');
  // These two characters are also Korean text in another encoding.
  await upload(page, iconv.encode('customer_id,name\r\nC-1,谭磊\r\n', 'gb18030'));
  await press(page, '预览');
  await sees(page, '请在“文件编码”中选择保存方式');
  await press(page, '按中文版 Excel 保存的 CSV 预览');
  await sees(page, '谭磊', '预览：尚未写入');

  await go(page, 'exchange?distributor=303&date=2026-03-03');
  await sees(page, '确认日');
  assert.equal(
    [await field(page, '销售商').inputValue(), await field(page, '确认日').inputValue()],
    ['303', '2026-03-03'],
  );
  await upload(page, fileOf('01', [opening('1')], { sender: '999' }));
  await press(page, '预览');
  await sees(page, 'data.csv', '文件中的问题');
  assert.equal(await cellsIn(page, '文件中的问题'), [
    ['3', '文件创建人', '销售商 "999" 不存在，请先在“数据导入”页导入'],
  ]);
  await upload(page, fileOf('01', [opening('1', { InvestorName: '' })], { sender: '002' }));
  await press(page, '读入');
  await sees(page, /0106\s*投资人户名/, '申请文件');
});

test(
  'a new ledger is filled from the templates by following the screens, and confirms an order',
  async (open, { ledger }) => {
    const page = await open('operations', { roles: ['ops'], locale: 'zh-CN' });
    await sees(
      page,
      /尚不能受理和确认申请.*交易日历.*基金产品.*赎回费率.*净值.*销售商.*客户.*风险测评/,
      '待补齐的数据',
    );
    assert.is(await page.locator('.notice.good').count(), 0);
    await go(page, '');
    await sees(page, '最新交易');

    async function save(button: string, ...rows: Record<string, string>[]) {
      const [download] = await Promise.all([page.waitForEvent('download'), press(page, '下载模板')]);
      const template = await readFile(await download.path(), 'utf8');
      assert.match(template, /^\uFEFF[^\n]+\r\n$/);
      const headers = template.trim().replaceAll('（必填）', '').split(',');
      for (const header of rows.flatMap(Object.keys)) assert.ok(headers.includes(header), header);
      await upload(
        page,
        template + rows.map((row) => headers.map((each) => row[each] ?? '').join()).join('\r\n'),
      );
      await press(page, '预览');
      await sees(page, `共 ${rows.length} 行`, '预览：尚未写入');
      await press(page, button);
    }
    async function fill(link: string, about: string, ...rows: Record<string, string>[]) {
      if (link) await follow(page, link);
      await sees(page, about, '文件格式');
      await save('确认导入', ...rows);
      await sees(page, `新增或变更 ${rows.length} 行`, '导入完成');
    }

    const fund = { 基金代码: '000001' };
    const customer = { 客户编号: 'K-1', 客户姓名: '测试客户' };
    await fill('导入交易日历', '休市日', { 休市日期: '2026/5/1' });
    await fill('导入基金产品', '股票型（stock）', {
      ...fund,
      基金名称: '示例成长',
      基金类型: '混合型',
      风险等级: '中风险',
      基金公司: '示例基金',
      TA代码: '99',
      申购费率: '0.5%',
    });
    await fill('导入赎回费率', '费率为 0', { ...fund, 持有天数下限: '0', 赎回费率: '1.5%' });
    await fill('导入净值', '单位净值', { ...fund, 净值日期: '2026/2/27', 单位净值: '1.2' });
    await fill('导入客户', '测评到期日', { ...customer, 风险等级: 'C2', 测评到期日: '2027/1/1' });
    await sees(page, /下一步：风险测评.*不低于 C3/);
    await fill('', '测评到期日', { ...customer, 风险等级: 'C3', 测评到期日: '2027/1/1' });
    await go(page, 'operations');
    await sees(page, '一切正常');

    await go(page, 'submissions');
    await sees(page, '每行为一笔交易申请');
    await save('提交申请', { 客户编号: 'K-1', 交易类型: '申购', ...fund, 申请金额: '10050' });
    await sees(page, '受理 1 笔', '提交结果');
    ledger.clock.set('2026-03-02T20:00:00');
    await go(page, 'imports?kind=navs');
    await fill('', '单位净值', { ...fund, 净值日期: '2026/3/2', 单位净值: '1.25' });
    await go(page, 'evening?date=2026-03-02');
    await page.getByLabel('文件内容').waitFor({ state: 'detached' });
    await press(page, '预览');
    await press(page, '执行确认');
    await sees(page, '8,000.00', '确认完成');
    // 10,050 is 10,000 after a fee of 0.5%, and that buys 8,000 shares at 1.25.
    assert.is((await ledger.holdings('K-1')).items[0]?.qty, '8000.00');
  },
  { demo: false },
);

test.run();
