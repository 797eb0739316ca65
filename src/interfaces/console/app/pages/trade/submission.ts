import { useState } from 'preact/hooks';
import type { Dealing } from '../../../../../domain/kinds/trade/requests.js';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import { ApiError, newKey, post } from '../../lib/api.js';
import { pause, useAction } from '../../lib/requests.js';

const RETRY_WAITS_MS = [100, 200, 400];

/** Refusals of the request itself. Any other failure says nothing of an earlier attempt whose answer was lost. */
const FINAL_STATUSES = [400, 403, 404, 422];
const FINAL_CODES = [
  'NAV_NOT_READY',
  'CALENDAR_NOT_COVERED',
  'FEE_RULE_MISSING',
  'POLICY_MISMATCH',
  'CLOCK_BEHIND',
  'STATE_CONFLICT',
];

export interface TradeCall {
  readonly dealing: Dealing;
  readonly body: Readonly<Record<string, string | undefined>>;
}

export interface Submission {
  readonly submit: (call: TradeCall) => void;
  readonly retry: () => void;
  readonly clear: () => void;
  readonly busy: boolean;
  readonly result?: GroupResult;
  readonly error?: Error;
  /** Was sent, and its outcome is not known. */
  readonly unsettled?: TradeCall;
}

/** A trade is stored with its key from before it is sent until its outcome is known, so even a reload cannot double it. */
export function useSubmission(customerId: string, onSettled: () => void): Submission {
  const storageKey = `fund-ledger.unsettled.${customerId}`;
  const [unsettled, setUnsettled] = useState(
    () => (JSON.parse(sessionStorage.getItem(storageKey) ?? 'null') as TradeCall | null) ?? undefined,
  );

  function settle(): void {
    sessionStorage.removeItem(storageKey);
    setUnsettled(undefined);
    onSettled();
  }

  const sending = useAction(async (call: TradeCall) => {
    sessionStorage.setItem(storageKey, JSON.stringify(call));
    try {
      const result = await sendPatiently(call);
      settle();
      return result;
    } catch (error) {
      if (isFinal(error)) settle();
      else setUnsettled(call);
      throw error;
    }
  });

  return {
    submit: ({ dealing, body }) => sending.run({ dealing, body: { ...body, client_request_id: newKey() } }),
    retry: () => unsettled && sending.run(unsettled),
    clear: () => (settle(), sending.reset()),
    busy: sending.busy,
    result: sending.value,
    error: sending.error,
    unsettled,
  };
}

async function sendPatiently(call: TradeCall): Promise<GroupResult> {
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await send(call);
    } catch (error) {
      if (isFinal(error)) throw error;
      await pause(wait);
    }
  }
  return send(call);
}

function send({ dealing, body }: TradeCall): Promise<GroupResult> {
  return post(dealing === 'order' ? 'orders' : 'simulate/trade', body);
}

function isFinal(error: unknown): boolean {
  return (
    error instanceof ApiError &&
    (FINAL_STATUSES.includes(error.status) || FINAL_CODES.includes(error.body.error_code))
  );
}
