import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../domain/errors.js';
import { callerOf } from '../../ledger/caller.js';
import { Rescreener } from '../../ledger/rescreen.js';
import type { LedgerServices } from '../../ledger/services.js';
import { failedChecksByAccount } from './repair.js';

const PAUSE_MS = 30_000;

/** Rules that stay broken must not take the time of trades, so a long round is followed by a longer pause. */
const PAUSE_FACTOR = 20;

/** Checks the clock and runs failed risk checks again, now and at intervals, until the function that it gives is called. */
export function startUpkeep(services: LedgerServices, pauseMs = PAUSE_MS): () => Promise<void> {
  const stopping = new AbortController();
  const { signal } = stopping;

  async function run(): Promise<void> {
    while (!signal.aborted) {
      const started = performance.now();
      await logSkew(services).catch(() => undefined);
      // Tables that cannot list the checks are for `status` to report.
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
