import { randomUUID } from 'node:crypto';
import { emptyCatalog } from '../domain/catalog/catalog.js';
import { operationIdOf } from '../domain/ids.js';
import type { OperationEvent } from '../domain/operations.js';
import { OPERATIONS_STREAM } from '../domain/streams.js';
import type { EventLog } from '../stores/log/event-log.js';
import type { Caller } from './caller.js';
import type { StreamModel } from './write-path/models.js';
import type { Runtime } from './write-path/stream-queue.js';
import { StreamWriter } from './write-path/stream-writer.js';

/** The state is the exports that have been restored, so that a restore that is run again is recorded once. */
const model: StreamModel<Map<string, true>, OperationEvent> = {
  streamOf: () => OPERATIONS_STREAM,
  initialState: () => new Map(),
  evolve(restored, { events }, undo) {
    for (const { type, data } of events)
      if (type === 'LedgerRestored') undo.set(restored, data.export_id, true);
  },
  timeOf: (_restored, clock) => clock,
  bytesOf: () => 1,
  cacheBytes: 1024,
};

/** Stores each event as a decision of its own. It asks for no catalog, which an unfinished restore withholds. */
export async function recordOperations(
  log: EventLog,
  runtime: Runtime,
  caller: Caller,
  events: readonly OperationEvent[],
): Promise<void> {
  const writer = new StreamWriter(model, {
    ...runtime,
    log,
    catalog: () => Promise.resolve(emptyCatalog()),
    onStored: () => undefined,
  });
  const record = (event: OperationEvent): Promise<void> =>
    writer.submit('', {
      groupId: operationIdOf(randomUUID()),
      caller,
      run: (restored) => ({
        events: event.type === 'LedgerRestored' && restored.has(event.data.export_id) ? [] : [event],
        value: undefined,
      }),
    });
  await Promise.all(events.map(record)).finally(() => writer.close());
}
