import type { Evening, EveningStep, SignOff } from '../../../features/evening/schemas.js';
import { defineCommand } from '../define.js';
import { counted, table } from '../layout.js';
import { print, type Block } from '../output.js';
import { withLedger } from '../session.js';
import { stoppedLines } from '../stopped-accounts.js';

export const command = defineCommand(
  'evening',
  'Show what is done and what is still owed for a trade date',
  'evening',
  'evening --date 2026-03-02',
)
  .option('--date <date>', 'the trade date (default: the last trading day whose cut-off has passed)')
  .action(async ({ date }: { date?: string }) => {
    const evening = await withLedger((ledger) => ledger.evening({ date }));
    print(evening, () => describeEvening(evening));
  });

export function describeEvening(evening: Evening): Block[] {
  const { date, previous_date, corrections, stuck_transfers } = evening;
  const steps = Object.entries(detailsOf(evening)).map(([step, details]) => ({
    step,
    state: evening[step as EveningStep].state,
    details: details.filter(Boolean).join(' '),
  }));
  return [
    `The evening of ${date}${evening.is_done ? ' is done.' : ':'}`,
    evening.is_trading_day === null && 'The calendar does not cover that date.',
    evening.is_trading_day === false && 'The market is closed on that date.',
    table(steps, { Step: 'step', State: 'state', Details: 'details' }),
    ...corrections.map(
      ({ product_id }) =>
        `A NAV of ${product_id} was corrected. For what is owed, run: fund-ledger correction ${product_id}`,
    ),
    ...stuck_transfers.map(
      ({ group_id, debited_at }) => `Transfer ${group_id} has been in transit since ${debited_at}.`,
    ),
    ...stoppedLines(evening.stopped_accounts),
    evening.previous_is_unsigned && `The settlement or the files of ${previous_date} are not signed off.`,
  ];
}

function detailsOf(evening: Evening): Record<EveningStep, (string | false)[]> {
  const { files_in, navs, actions, run, carry, settlement, files_out, next_date } = evening;
  const stands = (signOff: SignOff): boolean => signOff?.is_outdated === false;
  const unsigned = ({ distributors }: Evening['files_in']): string | false =>
    listed(
      'Not signed off',
      distributors
        .filter((it) => !stands(it.signed_off))
        .map((it) => `${it.distributor_id} (${counted(it.orders, 'order')})`),
    );
  return {
    files_in: [unsigned(files_in)],
    navs: [
      listed(
        'No NAV',
        navs.missing.map((it) => it.product_id),
      ),
      listed(
        'No income',
        navs.missing_income.map((it) => it.product_id),
      ),
    ],
    actions: [
      listed(
        'Goes ex',
        actions.items.map((it) => `${it.kind} of ${it.product_id} on ${it.ex_date} (${it.status})`),
      ),
    ],
    run: [
      listed(
        'Orders',
        Object.entries(run.orders).map(([status, count]) => `${count} ${status}`),
      ),
      listed(
        'Pending from before',
        run.earlier_days.map((it) => `${it.orders} of ${it.date}`),
      ),
      run.unfixed_funds.length > 0 && `Funds to fix: ${run.unfixed_funds.length}.`,
      listed(
        'Fixed ratios',
        run.ratios.map((it) => `${it.product_id} ${it.ratio}`),
      ),
      run.overdue_orders > 0 && `Overdue: ${run.overdue_orders}.`,
    ],
    carry: [
      listed(
        'Due',
        carry.funds.flatMap((it) => (it.due_through ? `${it.product_id} through ${it.due_through}` : [])),
      ),
    ],
    settlement: [
      settlement.state !== 'none' &&
        `Value date ${next_date}: ${stands(settlement.signed_off) ? `signed off by ${settlement.signed_off?.actor}` : 'not signed off'}.`,
    ],
    files_out: [unsigned(files_out)],
  };
}

function listed(heading: string, items: readonly string[]): string | false {
  return items.length > 0 && `${heading}: ${items.join(', ')}.`;
}
