import { useEffect } from 'preact/hooks';
import { useGet, type Loading } from './requests.js';

/**
 * Something that others change too. It loads again when the user comes back to the window, and after as many
 * milliseconds as `every` gives. If that fails, the last value stays beside the error, and so does what was built on it.
 */
export function useLatest<Value>(
  path: string,
  every?: (value: Value | undefined) => number | undefined,
): Loading<Value> {
  const loading = useGet<Value>(path);
  const value = loading.latest;
  const wait = every?.(value);
  useEffect(() => {
    if (loading.busy) return undefined;
    const timer =
      wait === undefined ? undefined : setInterval(() => document.hidden || loading.reload(), wait);
    addEventListener('focus', loading.reload);
    return () => (clearInterval(timer), removeEventListener('focus', loading.reload));
  }, [loading.busy, wait]);
  return { ...loading, value };
}
