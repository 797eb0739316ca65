import type { PolicyView } from '../../../ledger/policies.js';
import { defineCommand } from '../define.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { facts } from '../layout.js';

export const command = defineCommand(
  'policy',
  'Show the recorded CONVERT_* and RISK_* settings, or record new ones',
  'policy',
  'policy --apply',
)
  .option('--apply', 'record the values that are set for this process; the others stay as they are')
  .action(async ({ apply }: { apply?: boolean }) => {
    const view = await withLedger(
      (ledger, caller) => (apply ? ledger.applyPolicy(caller) : ledger.policy()),
      { ifAbsent: apply ? 'create' : 'pretend' },
    );
    print(view, () => [facts(view.policy), remarkOn(view)]);
  });

function remarkOn({ recorded, mismatches }: PolicyView): string | undefined {
  if (!recorded) return 'Nothing is recorded yet. The first command that writes records these values.';
  const differing = Object.entries(mismatches).map(([name, value]) => `${name}=${value}`);
  if (differing.length === 0) return undefined;
  return `This process sets ${differing.join(', ')}, so it refuses to trade. Unset that, or run "fund-ledger policy --apply".`;
}
