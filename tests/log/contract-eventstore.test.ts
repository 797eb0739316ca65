import { openEventStoreLog } from '../../src/log/eventstore/eventstore-log.js';
import { findEventStore } from '../support/eventstore/index.js';
import { eventLogContract } from './contract.js';

const server = await findEventStore();

eventLogContract(`EventStoreDB (${server.source})`, {
  open: async (prefix) =>
    openEventStoreLog(server.url, { ownsStream: (stream) => stream.startsWith(prefix), timeoutMs: 30_000 }),
  stop: server.stop,
}).run();
