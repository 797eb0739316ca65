import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../domain/errors.js';
import { callerOf } from '../../ledger/caller.js';
import { Rescreener } from '../../ledger/rescreen.js';
import type { LedgerServices } from '../../ledger/services.js';
import { finishTransfer } from '../../ledger/transfers.js';
import { failedChecksByAccount } from './repair.js';

const PAUSE_MS = 30_000;

/** Rules that stay broken must not take the time of trades, so a long round is followed by a longer pause. */
const PAUSE_FACTOR = 20;

/**
 * Checks the clock, finishes transfers and runs failed risk checks again, now and at intervals, until the function
 * that it gives is called.
 */
export function startUpkeep(services: LedgerServices, pauseMs = PAUSE_MS): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function run(): Promise<void> {
    while (!signal.aborted) {
      const started = performance.now();
      await logSkew(services).catch(() => undefined);
      // Tables that cannot list the work are for `status` to report.
      await finishTransfers(services, signal).catch(() => undefined);
      await rescreenFailed(services, signal).catch(() => undefined);
      const pause = Math.max(pauseMs, PAUSE_FACTOR * (performance.now() - started));
      await sleep(pause, undefined, { signal }).catch(() => undefined);
    }
  }

  const running = run();
  return () => (stopping.abort(), running);
}

async function logSkew({ clockSkew, logger }: LedgerServices): Promise<void> {
  const seconds = await clockSkew();
  if (seconds !== 0) logger.warn({ clock_skew_seconds: seconds }, 'clock differs from the log');
}

/** One whose sender is still at work on it comes to no harm, since each step is stored once. */
async function finishTransfers({ core, tables, logger }: LedgerServices, signal: AbortSignal): Promise<void> {
  const caller = callerOf({ actor: 'serve' });
  for (const { group_id } of await tables.transfersInTransit()) {
    if (signal.aborted) return;
    const fields = { actor: caller.actor, trace_id: caller.traceId, group_id };
    await finishTransfer(core, group_id, caller).then(
      () => logger.info(fields, 'transfer finished'),
      (error: unknown) => logger.warn({ ...fields, error: messageOf(error) }, 'transfer still in transit'),
    );
  }
}

async function rescreenFailed(services: LedgerServices, signal: AbortSignal): Promise<void> {
  const { core, logger } = services;
  const caller = callerOf({ actor: 'serve' });
  const rescreener = new Rescreener(core);
  let screened = 0;
  let error: string | undefined;
  const failed = (cause: unknown): never[] => ((error ??= messageOf(cause)), []);
  for (const [customerId, groupIds] of await failedChecksByAccount(services)) {
    for (const groupId of await rescreener.inTradeOrder(customerId, groupIds).catch(failed)) {
      if (signal.aborted) return;
      if ((await rescreener.rescreen(groupId, caller).catch(failed)).length > 0) screened++;
    }
  }
  const fields = { actor: caller.actor, trace_id: caller.traceId, screened };
  if (error !== undefined) logger.warn({ ...fields, error }, 'risk check failed again');
  else if (screened > 0) logger.info(fields, 'failed risk checks screened');
}
