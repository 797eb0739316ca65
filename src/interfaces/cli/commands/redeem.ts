import { Option } from 'commander';
import { defineCommand } from '../define.js';
import { asTrade } from '../trading.js';
import { inWords } from '../voice.js';
import { say } from '../wording.js';

interface Flags {
  readonly product: string;
  readonly qty?: string;
  readonly amount?: string;
  readonly onLargeRedemption?: 'defer' | 'cancel';
}

export const command = asTrade<Flags>(
  defineCommand(
    'redeem',
    'Sell shares of a fund',
    'redeem --customer CUST-1001 --product PROD-110022 --qty 1000 --order',
  )
    .requiredOption('--product <product>', 'the fund to sell')
    .option('--qty <shares>', 'how many shares to sell')
    .addOption(new Option('--amount <yuan>', 'or: the gross amount to sell').conflicts('qty'))
    .addOption(
      new Option(
        '--on-large-redemption <choice>',
        'what becomes of the part of an order that a day of large redemptions leaves (default: defer)',
      ).choices(['defer', 'cancel']),
    )
    .hook('preAction', (redeem) => {
      const { qty, amount } = redeem.opts();
      if (qty === undefined && amount === undefined) redeem.error(inWords(say.sharesOrAmount()));
    }),
  ({ product, qty, amount, onLargeRedemption }) => ({
    trade_type: 'redeem',
    product_id: product,
    qty,
    amount,
    on_large_redemption: onLargeRedemption,
  }),
);
