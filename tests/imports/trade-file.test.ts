import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readTradeFile } from '../../src/features/imports/trade-file.js';
import { complaint } from './support.js';

const FILE =
  '客户编号,交易类型,基金代码,申请金额,申请单号\nC1,申购,3095,"1,000",\nC1,申购,3095,"1,000",\nC1,赎回,3095,5,mine\n';
const requests = async (text: string) =>
  (await readTradeFile(Buffer.from(text), { productIds: ['PROD-003095'] })).trades.map(
    ({ request }) => request,
  );

test('derives a missing key from the file and the row', async () => {
  const [first, second, third] = await requests(FILE);
  const { client_request_id, ...body } = first!;
  assert.equal(body, {
    customer_id: 'C1',
    trade_type: 'subscribe',
    product_id: 'PROD-003095',
    amount: '1000.00',
  });
  assert.is.not(second?.client_request_id, client_request_id);
  assert.is(third?.client_request_id, 'mine');
  assert.is((await requests(FILE))[0]?.client_request_id, client_request_id);
  assert.is.not((await requests(FILE.replace(',5,', ',6,')))[0]?.client_request_id, client_request_id);
});

test('checks every row against its trade type', async () => {
  const lines = [
    { customer_id: 'C1', trade_type: 'redeem', product_id: 'P', qty: 1 },
    { customer_id: 'C1', trade_type: 'convert', from_product_id: 'P', qty: 1, amount: 2 },
  ];
  const message = await complaint(requests(lines.map((line) => JSON.stringify(line)).join('\n')));
  assert.match(message, 'row 2, column to_product_id: is required when trade_type is convert');
  assert.match(message, 'row 2, column amount: must be empty');
});

test('refuses a placeholder for a key, and one key on two rows of a customer', async () => {
  const file = (...rows: string[]) =>
    [
      'trade_type,product_id,qty,customer_id,client_request_id',
      ...rows.map((row) => `redeem,P,1,${row}`),
    ].join('\n');
  for (const key of ['--', '-', 'nan', 'NULL', 'None', '－'])
    assert.match(
      await complaint(requests(file(`C1,${key}`))),
      /row 2, column client_request_id: .* placeholder.* submitted before/,
    );
  assert.match(
    await complaint(requests(file('C1,0', 'C1,0'))),
    'row 3, column client_request_id: is already in row 2',
  );
  assert.is((await requests(file('C1,k', 'C2,k', 'C1,', 'C1,'))).length, 4);
});

test.run();
