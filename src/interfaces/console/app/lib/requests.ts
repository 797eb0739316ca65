import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { api } from './api.js';

const TYPING_PAUSE_MS = 250;

export interface Loading<Value> {
  /** While it loads again, the earlier value stays. */
  readonly value?: Value;
  /** The last value that loaded, even if loading it again has failed. */
  readonly latest?: Value;
  readonly error?: Error;
  readonly busy: boolean;
  readonly reload: () => void;
}

/** Loads whenever `key` changes, and nothing while it is undefined. An answer for an earlier key is dropped. */
export function useLoad<Value>(
  key: string | undefined,
  load: (signal: AbortSignal) => Promise<Value>,
): Loading<Value> {
  const [round, setRound] = useState(0);
  const [last, setLast] = useState<{ key: string; round: number } & Partial<Loading<Value>>>();
  useEffect(() => {
    if (key === undefined) return undefined;
    const abandoned = new AbortController();
    const settle = (outcome: object): void => {
      if (abandoned.signal.aborted) return;
      setLast((before) => ({
        key,
        round,
        latest: before?.key === key ? before.latest : undefined,
        ...outcome,
      }));
    };
    load(abandoned.signal).then(
      (value) => settle({ value, latest: value }),
      (error: unknown) => settle({ error }),
    );
    return () => abandoned.abort();
  }, [key, round]);
  // A key that comes back before another's answer has come must not bring its old answer back.
  useLayoutEffect(() => setLast(undefined), [key]);
  const known = last?.key === key ? last : undefined;
  const busy = key !== undefined && known?.round !== round;
  return {
    value: known?.value,
    latest: known?.latest,
    error: busy ? undefined : known?.error,
    busy,
    reload: () => setRound((count) => count + 1),
  };
}

/** For a form, which must not give way to an error because what it offers could not be loaded again. */
export function lastKnown<Value>(loading: Loading<Value>): Loading<Value> {
  return loading.latest === undefined ? loading : { ...loading, value: loading.latest, error: undefined };
}

/** `long` is for an answer whose time grows with the ledger. */
export function useGet<Value>(path: string | undefined, { long = false } = {}): Loading<Value> {
  return useLoad(path, (signal) => api<Value>(path ?? '', { signal, long }));
}

export interface Action<Input extends unknown[], Value> {
  readonly run: (...input: Input) => void;
  readonly reset: () => void;
  readonly busy: boolean;
  readonly value?: Value;
  readonly error?: Error;
}

/**
 * Something that the user starts. A second click while it runs does nothing. Its value or error is given only
 * while `madeFrom` holds what it held at the start, so neither can stand under other inputs.
 */
export function useAction<Input extends unknown[], Value>(
  work: (...input: Input) => Promise<Value>,
  madeFrom: readonly unknown[] = [],
): Action<Input, Value> {
  const [busy, setBusy] = useState(false);
  const [last, setLast] = useState<{ madeFrom: readonly unknown[]; value?: Value; error?: Error }>();
  const running = useRef(false);
  function run(...input: Input): void {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    setLast(undefined);
    const finish = (outcome: object): void => {
      running.current = false;
      setBusy(false);
      setLast({ madeFrom, ...outcome });
    };
    work(...input).then(
      (value) => finish({ value }),
      (error: Error) => finish({ error }),
    );
  }
  const current = last?.madeFrom.every((each, index) => each === madeFrom[index]) ? last : undefined;
  return { busy, value: current?.value, error: current?.error, run, reset: () => setLast(undefined) };
}

/** Before a request that each keystroke would otherwise send. */
export function pauseForTyping(): Promise<void> {
  return pause(TYPING_PAUSE_MS);
}

export function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
