export { startEventStoreDouble, type EventStoreDouble } from './double.js';
export { REAL_EVENTSTORE, startEventStore, type EventStoreServer } from './server.js';
