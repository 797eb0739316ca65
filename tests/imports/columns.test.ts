import { hash } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ownHeadersIn } from '../../src/features/imports/reading-options.js';
import type { SubmissionRequest } from '../../src/features/submissions/submissions.js';
import { BOND, CUSTOMER } from '../support/seed.js';
import { assertRefused, complaint, withExample, type ImportingLedger } from './support.js';

const product = BOND;
const TRADES = 'customer_id,trade_type,product_id,amount';
const PURCHASE = `${CUSTOMER},subscribe,${BOND},100`;
const LOTS = 'customer_id,product_id,lot_id,qty,cost_amount,confirmed_at';
const LOT = `${CUSTOMER},${BOND},N1,1200.50,1000,2026-01-05`;
const FUNDS = 'product_id,name,product_type,risk_level,fund_company,ta_code,subscribe_fee_rate';
const FUND = 'N,n,bond,R2,c,t,0';

const submit = (ledger: ImportingLedger, text: string, rest: Partial<SubmissionRequest> = {}) =>
  ledger.submit({ content: Buffer.from(text), dealing: 'immediate', ...rest });

test('a column that would change what a row means is refused', () =>
  withExample(async (ledger) => {
    await assertRefused(ledger, [
      [
        'lots',
        `${LOTS},冻结份额\n${LOT},200`,
        'row 2, column "冻结份额": "200" may say that shares or an account are frozen',
      ],
      ['lots', `${LOTS},可用份额\n${LOT},1000`, 'frozen or locked'],
      ['lots', `${LOTS},LockedUntil\n${LOT},2027-01-05`, '--column "unlocks_on=LockedUntil"'],
      ['lots', `${LOTS},销售商名称\n${LOT},东湖银行`, 'which distributor'],
      ['lots', `${LOTS},币种\n${LOT},USD`, 'not in yuan'],
      ['products', `${FUNDS},最短持有期\n${FUND},一年`, 'that shares are locked'],
    ]);
    for (const [header, cell] of [
      ['交易日期', '20260227'],
      ['order_time', '15:30'],
      ['渠道', '002'],
      ['状态', '已撤单'],
    ])
      assert.match(
        await complaint(submit(ledger, `${TRADES},${header}\n${PURCHASE},${cell}`)),
        `column "${header}"`,
      );
  }));

test('it is passed over if it says nothing, only labels, or is ignored on request', () =>
  withExample(async (ledger) => {
    for (const [headers, cells, options] of [
      ['冻结份额,可用份额,币种,冻结备注,客户经理', '0.00,"1,200.5",人民币,x,王五', {}],
      ['销售商名称,销售商代码', '东湖银行,002', {}],
      ['销售商名称', '东湖银行', { distributor: '002' }],
      ['冻结份额', '200', ownHeadersIn(['ignore=冻结份额'])],
    ] as const)
      assert.is(
        (await ledger.load('lots', `${LOTS},${headers}\n${LOT},${cells}`, { ...options, dryRun: true }))
          .changed,
        1,
      );
  }));

test('a refusal shows the header, and any header can be mapped', () =>
  withExample(async (ledger) => {
    const text = '某公司估值表\n估值日,价格,净值\n2026-02-27,1.02,9.99';
    const own = (...pairs: string[]) => ({ product, ...ownHeadersIn(pairs) });
    await assertRefused(ledger, [
      [
        'navs',
        '某公司估值表\n估值日,价格\n2026-02-27,1.02',
        'The header has "估值日", "价格". If it is one of those, give --column nav=',
        own(),
      ],
      ['navs', text, 'is missing (given as "单价")', own('nav_date=估值日', 'nav=单价')],
      ['navs', text, 'Its columns are product_id, nav_date, nav', own('price=价格')],
      ['lots', `${LOTS},余额(万份)\n${LOT},1`, 'is in another unit', ownHeadersIn(['qty=余额(万份)'])],
    ]);
    for (const content of [text, '[{"估值日":"2026-02-27","价格":1.02,"净值":9.99}]']) {
      const { preview } = await ledger.load('navs', content, own('nav_date=估值日', 'nav=价格'));
      assert.equal([preview[0]?.nav_date, preview[0]?.nav], ['2026-02-27', '1.0200']);
    }
    const columns = { customer_id: '户号' };
    const held = Buffer.from(`户号,product_id,qty\n${CUSTOMER},${BOND},1`);
    assert.is(
      (await ledger.reconcile(held, { columns })).differences.find(({ row }) => row === 2)?.customer_id,
      CUSTOMER,
    );
    assert.is(
      (await submit(ledger, `户号,trade_type,product_id,amount\n${PURCHASE}`, { columns })).accepted,
      1,
    );
  }));

test('a file that is saved again, sorted, or sent after its missing fund is imported doubles nothing', () =>
  withExample(async (ledger) => {
    const counts = async (text: string) => {
      const { accepted, repeated, refused } = await submit(ledger, text);
      return [accepted, repeated, refused];
    };
    const other = `${CUSTOMER},subscribe,7001,100`;
    assert.equal(await counts([TRADES, PURCHASE, PURCHASE, other].join('\n')), [2, 0, 1]);
    await ledger.load('products', `${FUNDS}\nF-007001,n,bond,R2,c,t,0`);
    await ledger.load('navs', 'product_id,nav_date,nav\n7001,2026-03-01,1');
    const again = `"100.00";${BOND};申购;${CUSTOMER}`;
    const resaved = [
      '\uFEFF标题',
      '金额;基金代码;交易类型;客户编号',
      `100;007001;申购;${CUSTOMER}`,
      again,
      '',
      again,
    ];
    assert.equal(await counts(resaved.join('\r\n')), [1, 2, 0]);
    assert.equal(await counts([TRADES, PURCHASE].join('\n')), [1, 0, 0]);
  }));

test('rows that 0.2.0 took under keys from the bytes are repeats, though it passed over their distributor', () =>
  withExample(async (ledger) => {
    const text = `${TRADES},销售商代码\n${PURCHASE},002\n${PURCHASE},002`;
    const client_request_id = `file-${hash('sha256', text).slice(0, 32)}-2`;
    await ledger.trade({
      customer_id: CUSTOMER,
      trade_type: 'subscribe',
      product_id: BOND,
      amount: '100',
      client_request_id,
    });
    for (const second of [false, true])
      assert.equal(
        (await submit(ledger, text)).results.map(({ replayed }) => replayed),
        [true, second],
      );
  }));

test.run();
