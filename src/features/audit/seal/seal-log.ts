import { LedgerError } from '../../../domain/errors.js';
import type { EventLog } from '../../../stores/log/event-log.js';
import { lastDecided } from '../../../stores/log/read.js';
import { Chains } from '../checks/chains.js';
import { describe, Findings } from '../findings.js';
import { logHistory } from '../history.js';
import type { Progress } from '../progress.js';
import { Sealer, type Seal } from './seal.js';

/** Seals the log up to its last whole decision. A seal vouches for hashes, so they must hold. */
export async function sealLog(log: EventLog, { onProgress }: Progress): Promise<Seal> {
  const findings = new Findings();
  const chains = new Chains(findings);
  const sealer = new Sealer();
  const history = logHistory(log, await lastDecided(log), findings);
  for await (const page of history.all((done, total) => onProgress?.(done, total, 'log'))) {
    for (const event of page) {
      chains.follow(event);
      sealer.add(event);
    }
    if (findings.count > 0) break;
  }
  const [damage] = findings.discrepancies;
  if (!damage) return sealer.seal();
  findings.stopDamagedStreams(log);
  const message = `A damaged log is not sealed. In ${describe(damage)}. Run "fund-ledger verify".`;
  throw new LedgerError('STREAM_UNREADABLE', message);
}
