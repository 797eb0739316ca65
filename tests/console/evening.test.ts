import { readFile } from 'node:fs/promises';
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { evening, KILLED, onNode, place } from '../day-end/steps.js';
import { MONEY_FUND } from '../support/example.js';
import {
  BOND,
  CUSTOMER,
  seedCustomer,
  seedDistributors,
  seedExample,
  seedFund,
  seedIncome,
  STOCK,
} from '../support/seed.js';
import { field, follow, go, press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: the evening');

const MONDAY = '2026-03-02';
const OPS = { roles: ['ops'] };
const OWN_LEDGER = { demo: false };
const order = { customer_id: CUSTOMER, product_id: BOND } as const;

async function downloaded(page: Page, button: string) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return readFile(await download.path());
}

test(
  'a Chinese operator does the evening in order, and a colleague sees the same',
  async (open, { ledger }) => {
    await seedExample(ledger);
    await seedDistributors(ledger, 'BANK', 'SHOP');
    await place(ledger, { ...order, trade_type: 'redeem', qty: '1000' });
    await evening(ledger, MONDAY, {});
    const page = await open('', { ...OPS, locale: 'zh-CN' });
    await sees(
      page,
      /日间业务.*份额过户交易冲正.*日终处理申请文件数据交换.*分红与折算收益结转资金交收.*对账单持有人名册.*销售商/,
    );
    await follow(page, '日终处理');
    await sees(page, `${MONDAY} 下一步：接收申请文件`);
    await sees(page, /BANK\s*0\s*未收到申请/, '接收申请文件');
    await sees(page, new RegExp(`待办.*${BOND}\\s*净值\\s*1`), '净值与收益');

    await evening(ledger, MONDAY, { [BOND]: '1.0400' });
    await press(page, '签核收齐');
    await sees(page, '已完成', '净值与收益');
    await press(page, '预览');
    await sees(page, /将确认 1 笔.*1,040\.00.*Distributor SHOP 的文件尚未签核收齐/);
    await press(page, '执行确认');
    await sees(page, '已确认 1 笔');
    await sees(page, /待办.*无法得知款项是否已划付/, '发送交收表');
    await press(page, '签核收齐');
    await press(page, '签核已发托管人');
    await sees(page, '已发送', '发送交收表');
    assert.match(String(await downloaded(page, '下载交换文件')), 'OFD_99_BANK_20260303_04.TXT');
    await press(page, '全部签核已发');
    await press(page, '确认签核');
    await sees(page, `${MONDAY} 没有待办事项`);

    const colleague = await open('evening', { roles: ['auditor'] });
    await sees(colleague, `Nothing is owed for ${MONDAY}`);
    await sees(colleague, /SHOP.*Sent\s*ops · 2026-03-02 20:00:00/, 'Files out');
    assert.is(await colleague.getByRole('button', { name: /^(Take back|Preview$)/ }).count(), 0);
    await press(page, '撤销签核');
    await press(page, '确认撤销');
    await sees(page, '下一步：接收申请文件');
    await press(colleague, 'Refresh');
    await sees(colleague, `Next for ${MONDAY}: Files in`);
  },
  OWN_LEDGER,
);

test(
  'an earlier large day is asked about first, and its correction is owed until it is closed',
  async (open, { ledger }) => {
    await seedExample(ledger);
    await place(ledger, { ...order, trade_type: 'redeem', qty: '10000' });
    await place(ledger, { ...order, trade_type: 'subscribe', amount: '1003' });
    await evening(ledger, MONDAY, { [BOND]: '1.0000' });
    await evening(ledger, '2026-03-03', { [BOND]: '1.0100' });
    const page = await open('evening', OPS);
    await press(page, 'Preview');
    await sees(page, `${MONDAY} had large redemptions, and needs its own ratio`);
    assert.ok(await page.getByRole('button', { name: 'Confirm the orders' }).isDisabled());
    await follow(page, 'Open that evening');
    await sees(page, `Next for ${MONDAY}`);
    await press(page, 'Preview');
    await press(page, 'In full');
    await press(page, 'Preview');
    await press(page, 'Confirm the orders');
    await sees(page, 'Confirmed: 2.');

    await ledger.importFile({
      kind: 'navs',
      correct: true,
      content: [{ product_id: BOND, nav_date: MONDAY, nav: '1.01' }],
    });
    await page.goBack();
    // 10,000 shares were worth 100.00 more, less a fee of 0.5%.
    await sees(page, /1\.0000\s*1\.0100.*Adjustments to import\s*1\s*Cash to pay\s*¥99\.50/);
    await ledger.importFile({ kind: 'adjustments', content: await downloaded(page, 'Save the adjustments') });
    await page.reload();
    await sees(page, /Adjustments to import\s*0\s*Cash to pay\s*¥99\.50/);
    await press(page, 'Close the correction');
    await sees(page, '¥99.50 has been paid');
    await press(page, 'Close it');
    await page.getByText('Cash to pay').waitFor({ state: 'detached' });
    assert.equal((await ledger.evening()).corrections, []);
  },
  OWN_LEDGER,
);

test(
  'a carry, an expiry and a transfer do what was shown, or ask again',
  async (open, { ledger }) => {
    await seedExample(ledger);
    await seedFund(ledger, 'CASH', MONEY_FUND);
    await seedCustomer(ledger, 'HEIR', [['CASH', '20000', 30]]);
    const overdue = await place(ledger, { ...order, trade_type: 'redeem', qty: '100' });
    await evening(ledger, '2026-03-31', {});
    await place(ledger, { ...order, product_id: STOCK, trade_type: 'subscribe', amount: '1000' });
    const days = Array.from({ length: 30 }, (_, index) => `2026-03-${String(index + 2).padStart(2, '0')}`);
    await seedIncome(
      ledger,
      'CASH',
      Object.fromEntries(days.map((day) => [day, day === days.at(-1) ? '0.5' : '0'])),
    );
    const page = await open('evening', OPS);
    await follow(page, 'Carry through 2026-03-31');
    await sees(page, /CASH\s*1\s*1\.00/, 'Preview: nothing is stored yet');
    await seedIncome(ledger, 'CASH', { '2026-03-31': '1.5' });
    await press(page, 'Carry the income');
    await sees(page, 'Preview it again');
    await press(page, 'Preview');
    await press(page, 'Carry the income');
    await sees(page, /CASH\s*1\s*3\.00/, 'The carry has finished');

    await go(page, `transfers?customer=${CUSTOMER}`);
    await field(page, 'Fund').selectOption(BOND);
    await field(page, 'Shares').fill('2,000');
    await field(page, 'To customer id').fill('HEIR');
    await press(page, 'Check the transfer');
    await sees(page, /2,000\s*To\s*Customer HEIR · HEIR/);
    await field(page, 'Shares').fill('1,000');
    await press(page, 'Check the transfer');
    assert.is((await ledger.holdings('HEIR')).items.length, 1);
    await press(page, 'Move the shares');
    await sees(page, '1,000.00', 'The shares have moved');

    await go(page, 'evening');
    await sees(page, 'Done', 'Carry');
    await press(page, 'See which would expire');
    await sees(page, 'Would expire: 1.');
    const gift = {
      from_customer_id: CUSTOMER,
      to_customer_id: 'HEIR',
      product_id: BOND,
      reason: 'gift',
    } as const;
    await onNode(
      ledger,
      async (stream, send) => (stream.endsWith('HEIR') ? KILLED : send()),
      (node) => node.transfer({ ...gift, qty: '77', client_request_id: 'stuck' }),
    );
    ledger.clock.set('2026-04-09T20:00:00');
    await press(page, 'Expire them');
    await sees(page, '77.00', 'Stuck transfers');
    assert.is((await ledger.group(overdue)).status, 'pending');
  },
  OWN_LEDGER,
);

test.run();
