import { Option } from 'commander';
import type { OpenCorrection } from '../../../features/evening/schemas.js';
import { ADJUSTMENT_COLUMNS } from '../../../features/imports/schemas.js';
import { defineCommand } from '../define.js';
import { say } from '../evening-wording.js';
import { facts, table } from '../layout.js';
import { print, printStream, type Block } from '../output.js';
import { withLedger } from '../session.js';
import { stoppedLines } from '../stopped-accounts.js';

interface Flags {
  readonly csv?: boolean;
  readonly close?: string;
  readonly note?: string;
}

export const command = defineCommand(
  'correction',
  "Show the adjustments and the cash that a fund's corrected NAVs call for, or close the correction",
  'correction PROD-110022',
  'correction PROD-110022 --csv > adjustments.csv',
  'correction PROD-110022 --close 0123456789abcdef0123',
)
  .argument('<product>', 'the fund')
  .addOption(new Option('--csv', 'its adjustments, as a file to import').conflicts(['json', 'close']))
  .option(
    '--close <plan>',
    'record that it is settled, its cash included, unless it has changed since that plan',
  )
  .option('--note <text>', 'with --close: for the audit log, and needed while anything is left to adjust')
  .action(async (productId: string, { csv, close: plan, note }: Flags) => {
    if (plan !== undefined) {
      const outcome = await withLedger((ledger, caller) =>
        ledger.closeCorrection(productId, { plan, note }, caller),
      );
      return print(outcome, () =>
        outcome.closed ? say.correctionClosed() : say.noCorrection({ product_id: productId }),
      );
    }
    const correction = await withLedger((ledger, caller) => ledger.correction(productId, caller));
    if (!csv) return print(correction, () => describe(correction));
    const { csvLines } = await import('../../responses/csv-output.js');
    await printStream(csvLines(ADJUSTMENT_COLUMNS, correction.adjustments));
  });

function describe(correction: OpenCorrection): Block[] {
  const { product_id, navs, plan } = correction;
  if (navs.length === 0) return [say.noCorrection({ product_id })];
  return [
    table(navs, { Date: 'nav_date', Was: 'previous_nav', Is: 'nav' }),
    table(
      correction.affected_trades.filter(({ cash_difference }) => cash_difference !== '0.00'),
      { Trade: 'group_id', Customer: 'customer_id', 'Cash owed': 'cash_difference' },
    ),
    facts({
      'Adjustments to import': correction.adjustments.length,
      'Trades whose shares must wait': correction.waiting_trades,
      'Orders still to get a wrong NAV': correction.pending_orders,
      'Cash to pay': correction.cash_to_pay,
      'Cash to collect': correction.cash_to_collect,
    }),
    ...stoppedLines(correction.stopped_accounts),
    say.howToClose({ product_id, plan }),
  ];
}
