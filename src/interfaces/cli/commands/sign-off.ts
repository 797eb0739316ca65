import { Argument } from 'commander';
import { SIGNED_STEPS, type SignedStep } from '../../../domain/catalog/events.js';
import { defineCommand, repeated } from '../define.js';
import { describeEvening } from '../describe-evening.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';

interface Flags {
  readonly date: string;
  readonly distributor?: string[];
  readonly note?: string;
  readonly withdraw?: boolean;
}

export const command = defineCommand(
  'sign-off',
  'Record a step of the evening that the ledger cannot see for itself',
  'sign-off files_in --date 2026-03-02 --distributor 002 --distributor 303',
  'sign-off settlement --date 2026-03-02',
)
  .addArgument(new Argument('<step>', 'what was done').choices(SIGNED_STEPS))
  .requiredOption('--date <date>', "the evening's trade date")
  .option('--distributor <id>', 'whose files have come, or have been sent (repeatable)', repeated)
  .option('--note <text>', 'for the audit log')
  .option('--withdraw', 'take back a sign-off that was a mistake')
  .action(async (step: SignedStep, { date, distributor: distributor_ids, note, withdraw }: Flags) => {
    const evening = await withLedger((ledger, caller) =>
      ledger.signOff({ date, step, distributor_ids, note, withdraw }, caller),
    );
    print(evening, () => describeEvening(evening));
  });
