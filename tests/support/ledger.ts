import * as assert from 'uvu/assert';
import { assembleLedger, type LedgerOptions, type Substitutes } from '../../src/create-ledger.js';
import { LedgerError } from '../../src/domain/errors.js';
import type { GroupResult } from '../../src/domain/kinds/trade/result.js';
import type { TradeAnswer } from '../../src/ledger/trading.js';
import { MONDAY } from './example.js';
import { tempFolder } from './temp-folder.js';

export { MONDAY, tempFolder };

export const CALLER = { actor: 'test', traceId: 'trace-1' };

/** A clock that moves only when told to. `set` takes Shanghai time, such as `2026-03-02T14:59:59`. */
function testClock() {
  let time = MONDAY;
  return {
    now: () => time,
    set: (shanghai: string) => void (time = Date.parse(`${shanghai}+08:00`)),
    advance: (milliseconds: number) => void (time += milliseconds),
  };
}

export type TestLedger = Awaited<ReturnType<typeof openTestLedger>>;

/**
 * A ledger with its parts in view: by default on an empty temporary folder, with a clock that stands at
 * `MONDAY` and no projection worker. Pass `settings: first.env` for a second node, and `now: Date.now`
 * when another process shares the log.
 */
export async function openTestLedger(options: LedgerOptions & Substitutes = {}) {
  const clock = testClock();
  const env = {
    LOG_LEVEL: 'silent',
    EXCHANGE_TA_CODE: '99',
    ...options.settings,
    LEDGER_DATA_DIR: options.settings?.LEDGER_DATA_DIR ?? tempFolder(),
  };
  const ledger = await assembleLedger(
    { projections: false, now: clock.now, ...options, settings: env },
    options,
  );
  return Object.assign(ledger, { parts: ledger.services, clock, env });
}

/** The result of a trade that was not left processing. */
export async function resultOf(answer: Promise<TradeAnswer>): Promise<GroupResult> {
  const { result } = await answer;
  assert.is.not(result.status, 'processing');
  return result as GroupResult;
}

/** The `LedgerError` that a call must reject with. */
export async function refusal(call: Promise<unknown>, code: LedgerError['code']): Promise<LedgerError> {
  const outcome = await call.then(
    () => 'no refusal',
    (error: unknown) => error,
  );
  assert.is(outcome instanceof LedgerError ? outcome.code : String(outcome), code, String(outcome));
  return outcome as LedgerError;
}
