import { deletedStreams, intrusionIn } from '../../../ledger/stream-damage.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import { mend } from '../../../stores/tables/mend-wording.js';
import type { Findings } from '../findings.js';
import { say } from './wording.js';

/** What others have done to a log that they share. `foreign` names the streams that they have written to. */
export async function checkSharedLog(
  log: EventLog,
  foreign: ReadonlySet<string>,
  findings: Findings,
): Promise<void> {
  // An audit takes no earlier search on trust.
  for (const { stream } of await deletedStreams(log, foreign, { afresh: true })) {
    const message = say.streamDeleted();
    findings.report('chain', { stream }, { field: 'stream', message, mend: mend.undelete() });
  }
  for (const stream of foreign) {
    const intrusion = await intrusionIn(log, stream);
    findings.note(
      intrusion
        ? say.intrusion({ stream, revision: intrusion.revision, remedy: mend.move() })
        : say.foreignStream({ stream }),
    );
  }
}
