import { test } from 'uvu';
import { BOND, convert, customer, fund, given, policy, redeem, subscribe, trade } from './spec/index.js';

test('the main example, under both top-up modes', () => {
  for (const [mode, diff_fee, in_qty] of [
    ['amount_diff', '252.40', '53456.95'],
    ['rate_diff', '253.91', '53455.36'],
  ] as const) {
    given(policy({ CONVERT_DIFF_FEE_MODE: mode }), customer([BOND, '30000', 100], [BOND, '20000', 3]))
      .when(trade(convert('50000.00')))
      .thenResult({
        out_amount: '51500.00',
        redeem_fee: '463.50',
        convert_amount: '51036.50',
        diff_fee,
        in_qty,
      });
  }
});

// Lots held 100 days pay 0.5%, and those held 5 days 1.5%. Each figure in `printed` is the source's.
const CONVERSIONS = [
  {
    source: 'cfg88.com/wenda/detail-3650128.html',
    terms: {
      mode: 'rate_diff',
      qty: '10000',
      outNav: '1.0612',
      inNav: '1.0212',
      outRate: '0.0080',
      inRate: '0.0080',
    },
    printed: { in_amount: '10558.94', in_qty: '10339.74' },
  },
  {
    source: 'lawinsider.com/zh/clause/基金-x-转换申请日份额净值nav',
    terms: {
      mode: 'rate_diff',
      qty: '10000',
      outNav: '1.000',
      inNav: '1.20',
      outRate: '0.0030',
      inRate: '0.0050',
    },
    printed: { out_amount: '10000.00', redeem_fee: '50.00', diff_fee: '19.86' },
  },
  {
    source: 'chinaamc.com/bangzhu/wendang/feilv/zhuanhuanqingkuang/1459420.shtml',
    terms: {
      mode: 'rate_diff',
      qty: '10000000',
      outNav: '1.200',
      inNav: '1.500',
      outRate: '0.0080',
      inRate: '0.0030',
    },
    printed: {
      out_amount: '12000000.00',
      redeem_fee: '60000.00',
      convert_amount: '11940000.00',
      diff_fee: '0.00',
      in_amount: '11940000.00',
      in_qty: '7960000.00',
    },
  },
  {
    source: 'comparemela.com/ampnews/notice-hua/7, whose fees are 44.11 and 35.40',
    terms: {
      mode: 'fee_diff',
      qty: '2000',
      outNav: '1.500',
      inNav: '1.350',
      outRate: '0.0120',
      inRate: '0.0150',
    },
    printed: { redeem_fee: '15.00', convert_amount: '2985.00', diff_fee: '8.71' },
  },
] as const;

for (const { source, terms, printed } of CONVERSIONS) {
  test(`conversion: ${source}`, () => {
    given(
      fund('OUT', { nav: terms.outNav, subscribe_fee_rate: terms.outRate }),
      fund('IN', { nav: terms.inNav, subscribe_fee_rate: terms.inRate, diff_fee_mode: terms.mode }),
      customer(['OUT', terms.qty, 100]),
    )
      .when(trade(convert(terms.qty, { from_product_id: 'OUT', to_product_id: 'IN' })))
      .thenResult(printed);
  });
}

const SUBSCRIPTIONS = [
  [
    'lawinsider.com/zh/clause/申购费用-申购金额-净申购金额/_4',
    '100000',
    '0.0120',
    '1.1800',
    undefined,
    { net_amount: '98814.23', subscribe_fee: '1185.77', in_qty: '83740.87' },
  ],
  [
    'lawinsider.com/zh/clause/申购费用申购金额-净申购金额/_3',
    '5000',
    '0.0120',
    '1.1280',
    undefined,
    { net_amount: '4940.71', subscribe_fee: '59.29', in_qty: '4380.06' },
  ],
  [
    'lawinsider.com/zh/clause/计算举例/_1',
    '10000',
    '0.0080',
    '1.0025',
    undefined,
    { net_amount: '9920.63', subscribe_fee: '79.37', in_qty: '9895.89' },
  ],
  [
    'meibinglu.com/jjcy/jichu/moniti/201810/17064506985-2.html',
    '10000',
    '0.0150',
    '1.025',
    '0.4',
    { in_qty: '9697.91' },
  ],
] as const;

for (const [source, amount, subscribe_fee_rate, nav, fee_discount, printed] of SUBSCRIPTIONS) {
  test(`subscription: ${source}`, () => {
    given(fund('IN', { nav, subscribe_fee_rate }), customer())
      .when(trade(subscribe(amount, { product_id: 'IN', fee_discount })))
      .thenResult(printed);
  });
}

const REDEMPTIONS = [
  [
    'lawinsider.com/zh/clause/计算公式/_10',
    '10000',
    '2.0000',
    5,
    { out_amount: '20000.00', redeem_fee: '300.00', net_amount: '19700.00' },
  ],
  [
    'lawinsider.com/zh/clause/份基金份额/_6',
    '100000',
    '1.1480',
    100,
    { out_amount: '114800.00', redeem_fee: '574.00', net_amount: '114226.00' },
  ],
  ['xalpha issue 158, where a float lost a cent', '266.65', '1.9400', 400, { out_amount: '517.30' }],
] as const;

for (const [source, qty, nav, days, printed] of REDEMPTIONS) {
  test(`redemption: ${source}`, () => {
    given(fund('OUT', { nav }), customer(['OUT', qty, days]))
      .when(trade(redeem(qty, { product_id: 'OUT' })))
      .thenResult(printed);
  });
}

test.run();
