import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readTradeFile } from '../../src/imports/trade-file.js';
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

test.run();
