import { deletedStreams, intrusionIn } from '../../../ledger/stream-damage.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import type { Findings } from '../findings.js';

const UNDELETE = 'undo the deletion in EventStoreDB, or else fund-ledger restore BACKUP (into an empty log)';
const MOVE = 'fund-ledger export FILE, and then move that export to an EVENTSTORE_STREAM_PREFIX of its own';

/** What others have done to a log that they share. `foreign` names the streams that they have written to. */
export async function checkSharedLog(
  log: EventLog,
  foreign: ReadonlySet<string>,
  findings: Findings,
): Promise<void> {
  // An audit takes no earlier search on trust.
  for (const { stream } of await deletedStreams(log, foreign, { afresh: true })) {
    const message = 'has been deleted from EventStoreDB, in whole or in part';
    findings.report('chain', { stream }, { field: 'stream', message, mend: UNDELETE });
  }
  for (const stream of foreign) {
    const intrusion = await intrusionIn(log, stream);
    findings.note(
      intrusion
        ? `Another application has written to ${stream} from event ${intrusion.revision} on. Those events were passed over, and the stream takes no commands. To free it: ${MOVE}.`
        : `${stream} is another application's stream, and was passed over.`,
    );
  }
}
