import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import type { AssembledLedger, LedgerOptions } from '../../create-ledger.js';
import { LedgerError } from '../../domain/errors.js';
import type { Caller } from '../../ledger/caller.js';
import { describeSkew } from '../../ledger/clock-watch.js';
import { reasonOf } from '../../messages/failure.js';
import { createLogger } from '../../process/logger.js';
import { within } from '../../process/waiting.js';
import { terminal } from './invocation.js';
import { note } from './output.js';
import { say } from './wording.js';

const CLOCK_WAIT_MS = 500;

type Work<Value> = (ledger: AssembledLedger, caller: Caller) => Promise<Value>;

interface SessionOptions extends Pick<LedgerOptions, 'projections'> {
  /**
   * What to do if the data folder holds no ledger. `refuse`, the default, keeps a job that runs in the wrong folder
   * from looking healthy. `pretend` works on an empty ledger and leaves nothing behind.
   */
  readonly ifAbsent?: 'refuse' | 'create' | 'pretend';
  /** A server looks at its clock at intervals, and not before it starts. */
  readonly isServer?: boolean;
}

/** Opens the ledger that the settings name, and closes it whatever becomes of `work`. */
export async function withLedger<Value>(
  work: Work<Value>,
  { projections = false, ifAbsent = 'refuse', isServer = false }: SessionOptions = {},
): Promise<Value> {
  const { readSettings } = await import('../../process/settings.js');
  const { lacksLog } = await import('../../stores/open-log.js');
  const settings = readSettings(terminal.env);
  const options = {
    projections,
    settings: terminal.env,
    logger: createLogger(settings.LOG_LEVEL, terminal.stderr),
  };
  const withWarning: Work<Value> = async (ledger, caller) => {
    if (!isServer) await warnOfClock(ledger);
    return work(ledger, caller);
  };
  if (ifAbsent === 'create' || !lacksLog(settings)) return withOpened(withWarning, options);
  if (ifAbsent === 'refuse') throw noLedger(resolve(settings.LEDGER_DATA_DIR));
  const folder = await mkdtemp(join(tmpdir(), 'fund-ledger-'));
  try {
    return await withOpened(work, { ...options, settings: { ...terminal.env, LEDGER_DATA_DIR: folder } });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function withOpened<Value>(work: Work<Value>, options: LedgerOptions): Promise<Value> {
  const { assembleLedger } = await import('../../create-ledger.js');
  const { newTraceId } = await import('../../ledger/caller.js');
  const ledger = await assembleLedger(options, {});
  try {
    return await work(ledger, { actor: cliActor(), traceId: newTraceId() });
  } finally {
    // What was stored is durable by now, so this must not make it look refused.
    await ledger.close().catch((error: unknown) => note(say.notClosed({ cause: reasonOf(error) })));
  }
}

/** A log that does not answer is for the command itself to report. */
async function warnOfClock(ledger: AssembledLedger): Promise<void> {
  const skew = await within(
    CLOCK_WAIT_MS,
    ledger.services.clockSkew().catch(() => 0),
  );
  if (skew) note(say.warning({ message: describeSkew(skew) }));
}

function noLedger(folder: string): LedgerError {
  return new LedgerError('LEDGER_UNAVAILABLE', say.noLedger({ folder }));
}

export function cliActor(): string {
  try {
    return `cli:${userInfo().username}`;
  } catch {
    // A container may run under an id that has no name.
    return `cli:${process.getuid?.()}`;
  }
}
