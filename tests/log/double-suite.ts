import { suite } from 'uvu';
import type { EventLog } from '../../src/stores/log/event-log.js';
import { openEventStoreLog } from '../../src/stores/log/eventstore/eventstore-log.js';
import { startEventStoreDouble, type EventStoreDouble } from '../support/eventstore/index.js';

/** For tests that wait for a timeout: short, but enough for a healthy call on a busy machine. */
export const SHORT_MS = 1500;

interface Context {
  double: EventStoreDouble;
  /** Owns every stream but those named `foreign…`. */
  log: EventLog;
  open(options?: { url?: string; timeoutMs?: number }): EventLog;
}

/** A suite in which each test has a new double, and whose logs are closed for it. */
export function doubleSuite(name: string) {
  const test = suite<Context>(`${name} (test double)`);
  const opened: EventLog[] = [];
  test.before.each(async (context) => {
    context.double = await startEventStoreDouble();
    context.open = ({ url = context.double.url, timeoutMs = 30_000 } = {}) => {
      opened.push(
        openEventStoreLog(url, { ownsStream: (stream) => !stream.startsWith('foreign'), timeoutMs }),
      );
      return opened.at(-1)!;
    };
    context.log = context.open();
  });
  test.after.each(async ({ double }) => {
    await double.stop();
    await Promise.all(opened.splice(0).map((log) => log.close()));
  });
  return test;
}
