import type { Ledger } from '../../../create-ledger.js';
import type { Caller } from '../../../ledger/caller.js';
import { defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { everyItem } from '../lists.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { table } from '../layout.js';
import { say } from '../replay-wording.js';
import { inWords, VOICE } from '../voice.js';
import { say as common } from '../wording.js';

interface Options {
  readonly repair?: boolean;
  readonly failed?: boolean;
}

export const command = defineCommand(
  'replay',
  'Work a trade, a dividend or any other group out again from its events, and compare it with the log and the tables',
  'replay CNV-CUST-1001-0123456789abcdef0123',
  'replay CNV-CUST-1001-0123456789abcdef0123 --repair',
  'replay --failed --repair',
)
  .argument('[group]', 'the group id')
  .option('--repair', "first write the group's missing or wrong rows, and run a failed risk check again")
  .option('--failed', 'every group whose risk check failed, in place of one group')
  .action(async (groupId: string | undefined, { repair = false, failed = false }: Options) => {
    if (failed === (groupId !== undefined)) command.error(inWords(common.groupOrFailed()));
    const ok = await withLedger((ledger, caller) => {
      if (groupId !== undefined) return replayGroup(ledger, groupId, repair ? caller : undefined);
      return repair ? repairFailed(ledger, caller) : listFailed(ledger);
    });
    if (!ok) terminal.exitCode = EXIT.refused;
  });

async function replayGroup(ledger: Ledger, groupId: string, repairer: Caller | undefined): Promise<boolean> {
  const repair = repairer && (await ledger.repair(groupId, repairer));
  const replay = await ledger.replay(groupId);
  const { describeReplay } = await import('../describe-replay.js');
  print({ ...replay, repair }, () => describeReplay(replay, VOICE, repair));
  return replay.ok && repair?.ok !== false;
}

async function repairFailed(ledger: Ledger, caller: Caller): Promise<boolean> {
  const report = await ledger.repairFailed(caller);
  print(report, () => [
    table(report.failures, { Group: 'group_id', Why: 'message' }),
    say.repairs({ repaired: report.repaired, failed: report.failed }),
  ]);
  return report.ok;
}

async function listFailed(ledger: Ledger): Promise<boolean> {
  const items = await everyItem((page) => ledger.failedRiskChecks(page));
  print({ ok: items.length === 0, items }, () =>
    items.length === 0
      ? say.noneFailed()
      : [table(items, { Group: 'group_id', At: 'at', Error: 'error' }), say.runAgain()],
  );
  return items.length === 0;
}
