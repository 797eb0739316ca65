import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ErrorCode } from '../../../../domain/errors.js';
import { newKey, post } from './api.js';
import { codeOf, isRefusedForGood } from './refusals.js';
import { pause, useAction } from './requests.js';
import {
  attend,
  nameOf,
  useUnsettled,
  type KeyedCall,
  type Subject,
  type UnsettledRequest,
} from './unsettled.js';

const RETRY_WAITS_MS = [100, 200, 400];

/** These too refuse the request itself. Any other failure says nothing of an earlier attempt whose answer was lost. */
const FINAL_CODES: readonly string[] = [
  'NAV_NOT_READY',
  'CALENDAR_NOT_COVERED',
  'FEE_RULE_MISSING',
  'POLICY_MISMATCH',
  'CLOCK_BEHIND',
  'STATE_CONFLICT',
  'DAY_CLOSED',
  'QUOTE_CHANGED',
  'ACCOUNT_FROZEN',
  'ACCOUNT_CLOSED',
] satisfies ErrorCode[];

export interface KeyedRequest<Result> {
  readonly submit: (call: KeyedCall) => void;
  readonly retry: () => void;
  /** Gives up an unsettled request, or puts a result away. */
  readonly clear: () => void;
  /** Puts a refusal away. */
  readonly reset: () => void;
  readonly busy: boolean;
  readonly result?: Result;
  readonly error?: Error;
  /** Was sent, and its outcome is not known. */
  readonly unsettled?: UnsettledRequest;
}

/** Sends a request under a key of its own. `onSettled` gets no result after a refusal, or when the user gives up. */
export function useKeyedRequest<Result>(
  subject: Subject,
  onSettled: (result?: Result) => void,
): KeyedRequest<Result> {
  const store = useUnsettled();
  const kept = store.all.find((request) => nameOf(request) === nameOf(subject));
  const page = useRef({ isOpen: true, isFirstTry: false }).current;
  useLayoutEffect(() => {
    const leave = attend(subject);
    return () => (leave(), void (page.isOpen = false));
  }, []);

  function settle(result?: Result): void {
    store.forget(subject);
    if (page.isOpen) onSettled(result);
  }

  const sending = useAction(async (request: UnsettledRequest, isFirstTry: boolean) => {
    page.isFirstTry = isFirstTry;
    store.keep(request);
    const leave = attend(subject);
    try {
      const result = await sendPatiently(() => post<Result>(request.path, request.body));
      settle(result);
      return result;
    } catch (error) {
      // A user who has left the page has not seen the refusal. One who has lost a role may have traded before that.
      if (isFinal(error) && page.isOpen && (isFirstTry || codeOf(error) !== 'AUTH_FORBIDDEN')) settle();
      throw error;
    } finally {
      leave();
    }
  });

  return {
    submit({ path, body }) {
      if (!kept) sending.run({ ...subject, path, body: { ...body, client_request_id: newKey() } }, true);
    },
    retry: () => kept && sending.run(kept, false),
    clear: () => (settle(), sending.reset()),
    reset: sending.reset,
    busy: sending.busy,
    result: sending.value,
    error: sending.error,
    unsettled: sending.busy && page.isFirstTry ? undefined : kept,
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
  return isRefusedForGood(error) || FINAL_CODES.includes(codeOf(error) ?? '');
}
