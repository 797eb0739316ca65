import { Option } from 'commander';
import { defineCommand } from '../define.js';
import { asTrade } from '../trading.js';

export const command = asTrade<{ product: string; qty?: string; amount?: string }>(
  defineCommand(
    'redeem',
    'Sell shares of a fund',
    'redeem --customer CUST-1001 --product PROD-110022 --qty 1000 --order',
  )
    .requiredOption('--product <product>', 'the fund to sell')
    .option('--qty <shares>', 'how many shares to sell')
    .addOption(new Option('--amount <yuan>', 'or: the gross amount to sell').conflicts('qty'))
    .hook('preAction', (redeem) => {
      const { qty, amount } = redeem.opts();
      if (qty === undefined && amount === undefined) redeem.error('error: give either --qty or --amount');
    }),
  ({ product, qty, amount }) => ({ trade_type: 'redeem', product_id: product, qty, amount }),
);
