import { openEventStoreLog } from '../../src/stores/log/eventstore/eventstore-log.js';
import { findEventStore } from '../support/eventstore/find.js';
import { eventLogContract } from './contract.js';

const server = await findEventStore();

eventLogContract('EventStoreDB', {
  open: async (prefix) =>
    openEventStoreLog(server.url, { prefix, ownsStream: () => true, timeoutMs: 30_000 }),
  stop: server.stop,
}).run();
