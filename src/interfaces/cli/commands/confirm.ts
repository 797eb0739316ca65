import { InvalidArgumentError } from 'commander';
import { term } from '../../../domain/wording.js';
import type { ConfirmationReport } from '../../../features/day-end/run-report.js';
import { movedFunds } from '../../responses/moved-funds.js';
import { defineCommand, PLAN_OPTION } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { print, type Block } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { table, yesOrNo } from '../layout.js';
import { describeLeftOut } from '../left-out.js';
import { stoppedLines } from '../stopped-accounts.js';
import { inWords } from '../voice.js';
import { say } from '../wording.js';

type Ratios = Record<string, string>;

interface Flags {
  readonly date: string;
  readonly ratio?: Ratios;
  readonly force?: boolean;
  readonly plan?: string;
  readonly dryRun?: boolean;
}

export const command = defineCommand(
  'confirm',
  "The day-end run: give what goes ex, and confirm pending orders at their trade date's NAVs",
  'confirm --date 2026-03-02 --dry-run',
  'confirm --date 2026-03-02 --plan 0123456789abcdef0123',
  'confirm --date 2026-03-02 --ratio PROD-110022=0.8',
)
  .requiredOption('--date <date>', 'the trade date; earlier orders that are still pending are taken too')
  .option(
    '--ratio <product=ratio>',
    'on a day of large redemptions, confirm only this part of each order out of a fund (repeatable)',
    withRatio,
  )
  .option(
    '--force',
    "take a ratio that the ledger's figures do not bear out, as when it holds only part of the fund",
  )
  .option(...PLAN_OPTION)
  .option('--dry-run', 'show what would happen and store nothing')
  .action(async ({ date, ratio: ratios, force, plan, dryRun: dry_run }: Flags) => {
    const report = await withLedger(
      async (ledger, caller) => {
        const done = await withProgress('Confirming', (advance) =>
          ledger.confirm({ date, ratios, force, plan, dry_run }, caller, advance),
        );
        // The orders are confirmed by now, and tables that cannot follow are for `status` to report.
        await ledger.services.tables.catchUp().catch(() => undefined);
        return done;
      },
      // The tables follow on a second thread, so that the day's lists are ready when the run ends.
      { projections: !dry_run },
    );
    print(report, () => describe(report));
    if (report.stopped_accounts.length > 0) terminal.exitCode = EXIT.refused;
  });

function withRatio(text: string, earlier: Ratios = {}): Ratios {
  const [, productId, ratio] = /^([^=]+)=([^=]+)$/.exec(text) ?? [];
  if (!productId || !ratio) throw new InvalidArgumentError(inWords(say.ratioFormat()));
  if (Object.hasOwn(earlier, productId))
    throw new InvalidArgumentError(inWords(say.ratioRepeated({ product_id: productId })));
  return { ...earlier, [productId]: ratio };
}

function describeActions(actions: ConfirmationReport['actions']): Block[] {
  return [
    table(
      actions.filter(({ status }) => status !== 'declared'),
      {
        Fund: 'product_id',
        'Ex-date': 'ex_date',
        'Goes ex': (it) => (it.kind === 'split' ? `split ${it.ratio}` : `dividend ${it.per_share}`),
        Holdings: 'holdings',
        Entitled: 'entitled_qty',
        Cash: 'cash_paid',
        'Pay date': 'pay_date',
        Reinvested: 'reinvested_amount',
        'New shares': 'added_qty',
      },
    ),
    ...actions.map(({ kind, product_id, ex_date, status, waiting_count, waiting }) =>
      status === 'declared'
        ? say.actionWaits({ kind: term[kind](), product_id, date: ex_date })
        : describeLeftOut(
            say.stillWaiting({ kind: term[kind](), product_id, date: ex_date }),
            waiting_count,
            waiting,
          ),
    ),
  ];
}

function describe(report: ConfirmationReport): Block[] {
  const { pending, failed } = report;
  const left = Object.entries({ pending, failed }).flatMap(([status, orders]) =>
    orders.map((order) => ({ ...order, status })),
  );
  return [
    table(report.days, {
      Fund: 'product_id',
      Date: 'date',
      NAV: 'nav',
      Outstanding: 'outstanding_qty',
      'Net redemption': 'net_redemption_qty',
      Large: (it) => yesOrNo(it.is_large),
      Ratio: 'ratio',
    }),
    ...describeActions(report.actions),
    table(movedFunds(report.funds), {
      Fund: 'product_id',
      'Shares out': 'out_qty',
      'Amount out': 'out_amount',
      Fees: 'redeem_fee',
      'Shares in': 'in_qty',
      'Amount in': 'in_amount',
      Deferred: 'deferred_qty',
    }),
    table(left, {
      Order: 'group_id',
      'Trade date': 'trade_date',
      Status: 'status',
      Code: 'error_code',
      Why: 'message',
    }),
    `Through ${report.date}: ${report.confirmed} confirmed, ${pending.length} still pending, ${failed.length} failed.`,
    ...stoppedLines(report.stopped_accounts),
    report.dry_run &&
      report.days.some(({ is_large, ratio_source }) => is_large && ratio_source === 'default') &&
      say.largeDayInFull(),
    report.dry_run ? say.dryRunPlan({ plan: report.plan }) : `Plan: ${report.plan}`,
  ];
}
