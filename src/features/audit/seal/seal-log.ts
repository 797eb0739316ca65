import { LedgerError } from '../../../domain/errors.js';
import type { EventLog, StoredEvent } from '../../../stores/log/event-log.js';
import { lastDecided } from '../../../stores/log/read.js';
import { Chains } from '../checks/chains.js';
import { describe, Findings } from '../findings.js';
import { logHistory } from '../history.js';
import type { Progress } from '../../../ledger/background/job.js';
import { Sealer, type Seal } from './seal.js';
import { say } from './wording.js';

/** The log up to its last whole decision. Each page has been checked, and added to the sealer. */
export async function* sealedPages(
  log: EventLog,
  sealer: Sealer,
  findings: Findings,
  onProgress: (done: number, total: number) => void,
): AsyncGenerator<readonly StoredEvent[]> {
  const chains = new Chains(findings);
  for await (const page of logHistory(log, await lastDecided(log), findings).all(onProgress)) {
    for (const event of page) {
      chains.follow(event);
      sealer.add(event);
    }
    yield page;
  }
}

/** Seals the log up to its last whole decision. A seal vouches for hashes, so they must hold. */
export async function sealLog(log: EventLog, { onProgress }: Progress): Promise<Seal> {
  const findings = new Findings();
  const sealer = new Sealer();
  const pages = sealedPages(log, sealer, findings, (done, total) => onProgress?.(done, total, 'log'));
  while (findings.count === 0 && !(await pages.next()).done);
  const [damage] = findings.discrepancies;
  if (!damage) return sealer.seal();
  findings.stopDamagedStreams(log);
  throw new LedgerError('STREAM_UNREADABLE', say.damagedLog({ damage: describe(damage) }));
}
