import type { PolicyView } from '../../../ledger/policies.js';
import type { Message } from '../../../messages/message.js';
import { defineCommand } from '../define.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { facts } from '../layout.js';
import { say } from '../wording.js';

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

function remarkOn({ recorded, mismatches }: PolicyView): Message | undefined {
  if (!recorded) return say.policyUnrecorded();
  const differing = Object.entries(mismatches).map(([name, value]) => `${name}=${value}`);
  if (differing.length === 0) return undefined;
  return say.policyMismatch({ settings: differing });
}
