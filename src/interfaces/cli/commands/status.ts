import type { Status } from '../../../features/operations/status-schema.js';
import { defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { print, type Block } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { facts, table } from '../layout.js';
import { describeSetup } from '../setup-steps.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'status',
  'Show the stores, the lag of the tables and what needs an operator',
  'status',
  'status --wait',
)
  .option('--wait', 'bring the tables up to date first, and exit 0 if that succeeds')
  .action(async ({ wait = false }: { wait?: boolean }) => {
    const status = await withLedger((ledger) =>
      withProgress('Catching up', (onProgress) => ledger.status({ wait, onProgress })),
    );
    const caughtUp = status.stores.log.up && status.projections.every(({ error }) => error === null);
    if (!(wait ? caughtUp : status.ok)) terminal.exitCode = EXIT.refused;
    print(status, () => describe(status));
  });

function describe(status: Status): Block[] {
  const setup = describeSetup(status.setup);
  const stores = Object.entries(status.stores).flatMap(([name, store]) =>
    store ? [{ name, ...store }] : [],
  );
  return [
    table(stores, { Store: 'name', Kind: 'kind', State: (it) => (it.up ? 'up' : 'down') }),
    table(status.projections, {
      Projection: 'name',
      Position: 'position',
      Lag: 'lag',
      State: (it) => (it.error ? 'stopped' : it.lost_rows ? 'incomplete' : it.lag ? 'behind' : 'current'),
    }),
    facts({
      'Pending orders': status.pending_orders,
      'Overdue orders': status.overdue_orders,
      'Transfers in transit': status.transfers_in_transit,
      'Failed risk checks': status.failed_risk_checks,
    }),
    ...(status.webhook ? [describeWebhook(status.webhook)] : []),
    ...status.foreign_streams.map((stream) => say.foreignStream({ stream })),
    ...setup,
    status.ok && setup.length === 0 ? say.allWell() : status.problems.join('\n'),
  ];
}

function describeWebhook({ receiver, sending, posted_through }: NonNullable<Status['webhook']>): string {
  const state = sending ? `Webhooks go to ${receiver}.` : `No server is posting webhooks to ${receiver}.`;
  return posted_through === null ? state : `${state} All up to ${posted_through} has been posted.`;
}
