import { defineCommand } from '../define.js';
import { asTrade, DISCOUNT_OPTION } from '../trading.js';

export const command = asTrade<{ from: string; to: string; qty: string; feeDiscount?: string }>(
  defineCommand(
    'convert',
    'Convert shares of one fund into another',
    'convert --customer CUST-1001 --from PROD-110022 --to PROD-003095 --qty 50000 --quote',
  )
    .requiredOption('--from <product>', 'the fund to leave')
    .requiredOption('--to <product>', 'the fund to buy')
    .requiredOption('--qty <shares>', 'how many shares to convert')
    .option(...DISCOUNT_OPTION),
  ({ from, to, qty, feeDiscount }) => ({
    trade_type: 'convert',
    from_product_id: from,
    to_product_id: to,
    qty,
    fee_discount: feeDiscount,
  }),
);
