import { Option } from 'commander';
import type { FundReport, Report } from '../../../features/audit/questions/report.js';
import { fundsWithAny } from '../../responses/report-figures.js';
import { defineCommand } from '../define.js';
import { note, print, printStream } from '../output.js';
import { describePending } from '../pending-orders.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { sourceOption, type Sourced } from '../source.js';
import { table, type Columns } from '../layout.js';

const TABLES: Columns<FundReport>[] = [
  { Shares: 'product_id', Opening: 'opening_qty', In: 'in_qty', Out: 'out_qty', Closing: 'closing_qty' },
  {
    Cash: 'product_id',
    Subscribed: 'subscribe_amount',
    'Converted in': 'convert_in_amount',
    Redeemed: 'redeem_amount',
    'Converted out': 'convert_out_amount',
    'Net to the fund': 'net_cash',
  },
  {
    Fees: 'product_id',
    Subscription: 'subscribe_fee',
    'Top-up': 'diff_fee',
    Redemption: 'redeem_fee',
    'Of it to the fund': 'fee_to_fund',
    'Rounding (shares)': 'rounding_diff',
  },
];

const OCCASIONAL_TABLES: Readonly<Record<string, keyof FundReport>>[] = [
  {
    Payouts: 'product_id',
    'Cash dividends': 'dividend_cash',
    Reinvested: 'dividend_reinvested',
    'Shares bought': 'reinvested_qty',
    'Income paid': 'income_paid',
    'Carried in': 'carried_in_qty',
    'Carried out': 'carried_out_qty',
  },
  {
    'Other shares': 'product_id',
    'Split in': 'split_in_qty',
    'Split out': 'split_out_qty',
    'Reversed in': 'reversed_in_qty',
    'Reversed out': 'reversed_out_qty',
    'Transferred in': 'transferred_in_qty',
    'Transferred out': 'transferred_out_qty',
    'In transit': 'in_transit_qty',
  },
];

export const command = defineCommand(
  'report',
  "Control totals: each fund's shares, cash, fees and rounding over a period",
  'report --from 2026-01-01 --to 2026-03-31',
)
  .requiredOption('--from <date>', 'the first trade date')
  .requiredOption('--to <date>', 'the last trade date')
  .addOption(sourceOption())
  .addOption(new Option('--csv', 'every figure, as CSV for Excel').conflicts('json'))
  .action(async ({ from, to, source, csv }: { from: string; to: string; csv?: boolean } & Sourced) => {
    const report = await withLedger((ledger) =>
      withProgress('Reading', (onProgress) => ledger.report({ from, to, source }, { onProgress })),
    );
    const pending = describePending(report.pending_orders);
    if (!csv) return print(report, () => [...describe(report), pending]);
    await printCsv(report.funds);
    if (pending) note(pending);
  });

function describe({ from, to, funds }: Report): string[] {
  if (funds.length === 0) return [`No fund had shares by ${to}.`];
  return [
    `From ${from} to ${to}`,
    ...TABLES.map((columns) => table(funds, columns)),
    ...OCCASIONAL_TABLES.map((columns) => table(fundsWithAny(funds, Object.values(columns)), columns)),
  ];
}

async function printCsv(funds: FundReport[]): Promise<void> {
  const { REPORT_COLUMNS } = await import('../../../features/audit/questions/report.js');
  const { csvLines } = await import('../../responses/csv-output.js');
  await printStream(csvLines(REPORT_COLUMNS, funds));
}
