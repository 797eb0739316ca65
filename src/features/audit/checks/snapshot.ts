import { comparisonWith } from '../../../ledger/snapshots/comparison.js';
import type { Snapshots } from '../../../ledger/snapshots/snapshots.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import { mend } from '../../../stores/tables/mend-wording.js';
import { hasBrokenChain, type Findings } from '../findings.js';
import { say } from './wording.js';

/** Nothing if the stream has no snapshot. Show it each decision's events, with the state that the audit has after them. */
export function snapshotCheck(
  snapshots: Snapshots | undefined,
  stream: string,
  findings: Findings,
): ((stored: readonly StoredEvent[], folded: unknown) => void) | undefined {
  const compare = snapshots && comparisonWith(snapshots, stream);
  if (!compare) return undefined;
  return (stored, folded) => {
    const last = stored.at(-1) as StoredEvent;
    const field = compare(last, folded);
    if (field === undefined || hasBrokenChain(findings)) return;
    findings.report('snapshot', last, { field, message: say.staleSnapshot(), mend: mend.snapshots() });
  };
}
