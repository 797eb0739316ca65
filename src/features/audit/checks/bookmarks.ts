import type { AccountDecision } from '../../../domain/kinds/registry.js';
import type { BookmarkFile } from '../../../ledger/bookmarks/bookmark-file.js';
import { bookmarkComparisons } from '../../../ledger/bookmarks/comparison.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import { mend } from '../../../stores/tables/mend-wording.js';
import { hasBrokenChain, type Findings } from '../findings.js';
import { say } from './wording.js';

/** Show it each of an account's decisions, with their events. */
export function bookmarkCheck(
  file: BookmarkFile | undefined,
  customerId: string,
  findings: Findings,
): (decision: AccountDecision, stored: readonly StoredEvent[]) => void {
  let comparisons = file ? bookmarkComparisons(file, customerId) : [];
  return (decision, stored) => {
    try {
      for (const compare of comparisons) {
        const revision = compare(decision, stored.at(-1) as StoredEvent);
        if (revision === undefined || hasBrokenChain(findings)) continue;
        const problem = { field: 'bookmark', message: say.staleBookmark(), mend: mend.bookmarks() };
        findings.report('snapshot', { stream: decision.stream, revision }, problem);
      }
    } catch {
      // The other checks report a decision that cannot be applied.
      comparisons = [];
    }
  };
}
