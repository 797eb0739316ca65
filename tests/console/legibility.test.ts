import axe from 'axe-core';
import type { Page } from 'playwright-core';
import * as assert from 'uvu/assert';
import { dividendOf } from '../support/example.js';
import { resultOf, type TestLedger } from '../support/ledger.js';
import { BOND, seedAction, seedCustomer, seedFund, seedNav, STOCK } from '../support/seed.js';
import { field, go, press, sees, settled } from './acts.js';
import { browserTests } from './browser.js';
import { placesIn } from './places.js';

const test = browserTests('console: legibility');

const [DESKTOP, PHONE] = [
  { width: 1280, height: 900 },
  { width: 390, height: 800 },
];
const [RICH, LARGE] = ['INSTITUTION-00000000000000000001', 'LARGE-FUND-000000000001'];

/** Marks one element for each look that has not been seen yet, since contrast is by far axe's slowest rule. */
const MARK_NEW_LOOKS = `(() => {
  const seen = (window.looks ??= new Set());
  const behind = new Map([[null, '']]);
  const backgroundOf = (element) => {
    if (!behind.has(element)) {
      const { backgroundColor, opacity } = getComputedStyle(element);
      const own = backgroundColor !== 'rgba(0, 0, 0, 0)' || opacity !== '1' ? backgroundColor + opacity : '';
      behind.set(element, own + backgroundOf(element.parentElement));
    }
    return behind.get(element);
  };
  for (const element of document.querySelectorAll('[data-look]')) element.removeAttribute('data-look');
  for (const element of document.querySelectorAll('body *')) {
    const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (!hasText || !element.checkVisibility()) continue;
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const look = [color, fontSize, fontWeight, backgroundOf(element)].join();
    if (!seen.has(look)) element.setAttribute('data-look', seen.add(look).size);
  }
  return !!document.querySelector('[data-look]');
})()`;

/** Each figure that is broken over two lines, and each figure or date that reaches past the screen, its card or its cell. */
const CUT_OFF = `(() => {
  const found = document.documentElement.scrollWidth > innerWidth ? ['the page is wider than the screen'] : [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const { parentElement: holder } = node;
    if (holder.closest('pre, option, code') || !holder.checkVisibility()) continue;
    for (const { 0: figure, index } of node.data.matchAll(/\\d{4}-\\d\\d-\\d\\d|-?¥?\\d[\\d,]*\\.\\d+%?/g)) {
      const range = new Range();
      range.setStart(node, index);
      range.setEnd(node, index + figure.length);
      const { left, right } = range.getBoundingClientRect();
      const boxes = ['td, .stats > div', '.rows', '.card'].map((box) => holder.closest(box)?.getBoundingClientRect());
      if (figure.includes('.') && new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1) found.push(figure + ' is broken');
      else if ([{ left: 0, right: innerWidth }, ...boxes].some((box) => box && (left < box.left - 1 || right > box.right + 1)))
        found.push(figure + ' is cut off');
    }
  }
  return [...new Set(found)];
})()`;

async function violations(page: Page, context: string, options: object): Promise<string[]> {
  const all = { preload: false, selectors: false, resultTypes: ['violations'], ...options };
  return page.evaluate(`axe.run(${context}, ${JSON.stringify(all)}).then(({ violations }) =>
    violations.map(({ id, nodes: [{ html, failureSummary }] }) => [id, html.slice(0, 150), failureSummary].join(' ')))`);
}

/** Each page starts in the theme in which the last one ended, since a switch works out every style again. */
const schemes: ('light' | 'dark')[] = ['dark', 'light'];

/** What is wrong with the page as it stands: by axe in both themes, and at a phone's width. */
async function faultsOf(page: Page, place: string, context = "'main'") {
  await settled(page);
  const faults = await violations(page, context, { rules: { 'color-contrast': { enabled: false } } });
  for (const colorScheme of schemes.reverse()) {
    await page.emulateMedia({ colorScheme });
    if (await page.evaluate(MARK_NEW_LOOKS))
      faults.push(...(await violations(page, "'[data-look]'", { runOnly: ['color-contrast'] })));
  }
  await page.setViewportSize(PHONE);
  await page.evaluate('new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))');
  faults.push(...(await page.evaluate<string[]>(CUT_OFF)));
  await page.setViewportSize(DESKTOP);
  return faults.map((fault) => `#/${place}: ${fault}`);
}

/** Figures just below the limit of 10^12, and long names. */
async function seedLargeFigures(ledger: TestLedger) {
  const name = '华夏模拟中证全指医疗保健设备与服务交易型开放式指数证券投资基金发起式联接基金（QDII）A';
  await seedFund(ledger, LARGE, { name, nav: '1.0312', daily_purchase_limit: '999999999999.00' });
  await seedCustomer(
    ledger,
    RICH,
    [
      [LARGE, '987654321098.76', 3],
      [LARGE, '123456789012.34', 2],
      [BOND, '876543210987.65', 100],
    ],
    { name: '全国模拟社会保障基金理事会委托投资管理专户第一〇八号组合', holder_type: 'institution' },
  );
  const sale = {
    customer_id: RICH,
    trade_type: 'convert',
    from_product_id: LARGE,
    to_product_id: STOCK,
  } as const;
  const { group_id } = await resultOf(ledger.trade({ ...sale, qty: '456789012345.67', fee_discount: '0.4' }));
  await ledger.freeze(RICH, {
    product_id: BOND,
    qty: '234567890123.45',
    reason: '某某市中级人民法院协助执行通知书',
  });
  await ledger.placeOrder({ ...sale, qty: '345678901234.56' });
  const { result } = await ledger.transfer({
    from_customer_id: RICH,
    to_customer_id: 'CUST-1005',
    product_id: BOND,
    qty: '123456789012.34',
    reason: 'gift',
    client_request_id: 'gift-1',
  });
  await seedAction(ledger, LARGE, dividendOf('2026-03-02', '0.0123'));
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, LARGE, '2026-03-02', '1.0234');
  await seedNav(ledger, STOCK, '2026-03-02', '0.9512');
  return { group_id, transfer_id: result.group_id };
}

test('every page passes axe in both themes, and cuts off no figure on a phone', async (open, { ledger }) => {
  const { group_id, transfer_id } = await seedLargeFigures(ledger);
  const page = await open('', { locale: 'zh-CN', viewport: DESKTOP, isPainted: true });
  const subjects = {
    customer: RICH,
    fund: LARGE,
    group: group_id,
    day: '2026-03-02',
    from: '2026-02-01',
    to: '2026-03-05',
  };
  const places = await placesIn(page, subjects);
  assert.ok(places.length > 20);
  await page.evaluate(axe.source);
  const faults = await faultsOf(page, '', 'document');

  const steps: Record<string, () => Promise<unknown>> = {
    async trade() {
      await field(page, '转出基金').selectOption(BOND);
      await field(page, '转入基金').selectOption(STOCK);
      await field(page, '份额').fill('345,678,901,234.56');
      await sees(page, '尾差', '试算');
    },
    async evening() {
      await press(page, '预览');
      await sees(page, '预览：尚未写入');
    },
  };
  const others = [
    `trades/${transfer_id}`,
    'funds/PROD-202305',
    `funds/${LARGE}?view=table`,
    'carry?date=2026-03-01',
  ];
  for (const place of [...places.slice(1), ...others]) {
    await go(page, place);
    await settled(page);
    await steps[place.split('?')[0]!]?.();
    faults.push(...(await faultsOf(page, place)));
    assert.is(await page.locator('main [role=alert]').count(), 0, `#/${place} shows a refusal`);
  }

  await go(page, `trades/${group_id}`);
  await press(page, '冲正');
  faults.push(...(await faultsOf(page, 'a question', "'dialog'")));
  await press(page, '暂不处理');
  await press(page, '退出');
  await field(page, '访问令牌').waitFor();
  await page.evaluate(axe.source);
  faults.push(...(await faultsOf(page, 'sign-in', 'document')));
  assert.is(faults.length, 0, faults.join('\n'));
});

test.run();
