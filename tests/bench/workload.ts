import { randomBytes } from 'node:crypto';
import type { Ledger } from '../../src/index.js';
import { addDays, dateOf } from '../../src/domain/dates.js';
import { STANDARD_FEES } from '../support/seed.js';

export const ACCOUNTS = 5000;

/** Even funds are bond funds, and odd ones stock funds. */
export const fundId = (index: number) => `F${String(index).padStart(5, '0')}`;
export const customerId = (index: number) => `C${String(index).padStart(7, '0')}`;
export const daysAgo = (days: number) => addDays(dateOf(Date.now()), -days);
export const range = (count: number, from = 0) => Array.from({ length: count }, (_, index) => from + index);

export const fundOf = (index: number) => ({
  product_id: fundId(index),
  name: `Fund ${index}`,
  product_type: index % 2 ? 'stock' : 'bond',
  risk_level: index % 2 ? 'R4' : 'R2',
  fund_company: 'Bench',
  ta_code: 'TA',
  subscribe_fee_rate: index % 2 ? '0.0080' : '0.0030',
});

export const navOf = (fund: number, day: number) =>
  `1.${String(1013 + ((fund * 37 + day * 11) % 900)).padStart(4, '0')}`;

export const heldFund = (account: number) => fundId(2 * (account % 5));

/** Small lots first, so that early conversions span lots and tiers, then one that outlasts any run. */
export const lotsOf = (account: number) =>
  [
    ['250.37', 200],
    ['180.11', 100],
    ['900000000.00', 20],
  ].map(([qty, days], index) => ({
    customer_id: customerId(account),
    product_id: heldFund(account),
    lot_id: `L${index}`,
    qty: qty as string,
    confirmed_at: daysAgo(days as number),
    cost_amount: qty as string,
  }));

const SURNAMES = [...'王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡'];
const GIVEN = [
  ...'伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬斌宇浩凯健俊帆鹏飞婷雪琳晨阳欣怡子轩涵博文思雨佳志国建',
];

export function chineseName(index: number) {
  const pick = (list: string[], step: number) => list[Math.floor(index / step) % list.length];
  return `${pick(SURNAMES, 1)}${pick(GIVEN, SURNAMES.length)}${pick(GIVEN, SURNAMES.length * GIVEN.length)}`;
}

export const customerOf = (account: number) => ({
  customer_id: customerId(account),
  name: chineseName(account),
  risk_level: 'C5',
  risk_expires_at: '2999-12-31',
});

export async function loadFunds(ledger: Ledger, funds = 10, navDays = 1) {
  const year = Number(daysAgo(0).slice(0, 4));
  await ledger.importFile({
    kind: 'calendar',
    content: [year - 1, year, year + 1].map((each) => ({ date: `${each}-01-01` })),
  });
  await ledger.importFile({ kind: 'products', content: range(funds).map(fundOf) });
  const fees = range(funds).flatMap((fund) =>
    STANDARD_FEES.map((tier) => ({ product_id: fundId(fund), ...tier })),
  );
  await ledger.importFile({ kind: 'fees', content: fees });
  for (let day = navDays; day > 0; day--) await loadNavs(ledger, funds, daysAgo(day), day);
}

export async function loadNavs(ledger: Ledger, funds: number, nav_date: string, day = 0) {
  await ledger.importFile({
    kind: 'navs',
    content: range(funds).map((fund) => ({ product_id: fundId(fund), nav_date, nav: navOf(fund, day) })),
  });
}

export async function loadAccounts(ledger: Ledger, accounts = ACCOUNTS) {
  for (let from = 0; from < accounts; from += 20_000) {
    const some = range(Math.min(20_000, accounts - from), from);
    await ledger.importFile({ kind: 'customers', content: some.map(customerOf) });
    await ledger.importFile({ kind: 'lots', content: some.flatMap(lotsOf) });
  }
}

/** Conversions with keys of their own, over `accounts` accounts that lie `spacing` apart, in a scattered order. */
export function conversions(accounts = ACCOUNTS, { first = 0, spacing = 1 } = {}) {
  const run = randomBytes(4).toString('hex');
  let count = 0;
  return () => {
    const account = first + ((++count * 7919) % accounts) * spacing;
    return {
      customer_id: customerId(account),
      trade_type: 'convert' as const,
      from_product_id: heldFund(account),
      to_product_id: fundId(2 * (account % 5) + 1),
      qty: `${100 + (count % 397)}.${10 + (count % 89)}`,
      client_request_id: `${run}-${count}`,
    };
  };
}

export async function repeat(times: number, call: () => Promise<unknown>) {
  for (let done = 0; done < times; done += 2000)
    await Promise.all(range(Math.min(2000, times - done)).map(call));
}
