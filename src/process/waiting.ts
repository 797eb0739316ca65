import pTimeout from 'p-timeout';

/** What the work gives, or nothing if it takes longer. The work goes on either way. */
export function within<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  return pTimeout(work, { milliseconds: Math.max(ms, 1), message: false });
}
