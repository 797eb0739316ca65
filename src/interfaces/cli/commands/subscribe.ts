import { defineCommand } from '../define.js';
import { asTrade, DISCOUNT_OPTION } from '../trading.js';

export const command = asTrade<{ product: string; amount: string; feeDiscount?: string }>(
  defineCommand(
    'subscribe',
    'Buy shares of a fund',
    'subscribe --customer CUST-1001 --product PROD-110022 --amount 10000 --key buy-1',
  )
    .requiredOption('--product <product>', 'the fund to buy')
    .requiredOption('--amount <yuan>', 'how much to pay, the fee included')
    .option(...DISCOUNT_OPTION),
  ({ product, amount, feeDiscount }) => ({
    trade_type: 'subscribe',
    product_id: product,
    amount,
    fee_discount: feeDiscount,
  }),
);
