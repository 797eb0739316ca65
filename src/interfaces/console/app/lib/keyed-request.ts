import { useState } from 'preact/hooks';
import { ApiError, newKey } from './api.js';
import { pause, useAction } from './requests.js';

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
  'ACCOUNT_FROZEN',
  'ACCOUNT_CLOSED',
];

type Fields = Readonly<Record<string, string | undefined>>;

interface KeyedCall {
  readonly body: Fields;
}

export interface KeyedRequest<Call, Result> {
  readonly submit: (call: Call) => void;
  readonly retry: () => void;
  readonly clear: () => void;
  readonly busy: boolean;
  readonly result?: Result;
  readonly error?: Error;
  /** Was sent, and its outcome is not known. */
  readonly unsettled?: Call;
}

/** A request is kept with its key from before it is sent until its outcome is known, so even a reload cannot double it. */
export function useKeyedRequest<Call extends KeyedCall, Result>(
  name: string,
  send: (call: Call) => Promise<Result>,
  onSettled: () => void,
): KeyedRequest<Call, Result> {
  const storageKey = `fund-ledger.unsettled.${name}`;
  const [unsettled, setUnsettled] = useState(
    () => (JSON.parse(sessionStorage.getItem(storageKey) ?? 'null') as Call | null) ?? undefined,
  );

  function settle(): void {
    sessionStorage.removeItem(storageKey);
    setUnsettled(undefined);
    onSettled();
  }

  const sending = useAction(async (call: Call) => {
    sessionStorage.setItem(storageKey, JSON.stringify(call));
    try {
      const result = await sendPatiently(() => send(call));
      settle();
      return result;
    } catch (error) {
      if (isFinal(error)) settle();
      else setUnsettled(call);
      throw error;
    }
  });

  return {
    submit: (call) => sending.run({ ...call, body: { ...call.body, client_request_id: newKey() } }),
    retry: () => unsettled && sending.run(unsettled),
    clear: () => (settle(), sending.reset()),
    busy: sending.busy,
    result: sending.value,
    error: sending.error,
    unsettled,
  };
}

async function sendPatiently<Result>(send: () => Promise<Result>): Promise<Result> {
  for (const wait of RETRY_WAITS_MS) {
    try {
      return await send();
    } catch (error) {
      if (isFinal(error)) throw error;
      await pause(wait);
    }
  }
  return send();
}

function isFinal(error: unknown): boolean {
  return (
    error instanceof ApiError &&
    (FINAL_STATUSES.includes(error.status) || FINAL_CODES.includes(error.body.error_code))
  );
}
