import { startContainer } from '../services/container.js';
import { startEventStoreDouble } from './double.js';

export { startEventStoreDouble, type EventStoreDouble } from './double.js';

const IMAGE = 'docker.eventstore.com/eventstore/eventstoredb-ee:24.10';
const PORT = 2113;

interface FoundEventStore {
  readonly url: string;
  /** Only `setting` may already hold events. */
  readonly source: 'setting' | 'container' | 'double';
  stop(): Promise<void>;
}

const DESCRIPTIONS = {
  setting: 'the real server at TEST_EVENTSTORE_URL',
  container: `a real server in a container (${IMAGE})`,
  double: 'the gRPC test double, not a real server',
};

/** The most real server to be had. Never the one at EVENTSTORE_URL, which may be a live ledger. */
export async function findEventStore(): Promise<FoundEventStore> {
  const found = fromSetting() ?? (await inContainer()) ?? (await asDouble());
  console.log(`# EventStoreDB: ${DESCRIPTIONS[found.source]}`);
  return found;
}

function fromSetting(): FoundEventStore | undefined {
  const url = process.env.TEST_EVENTSTORE_URL;
  return url ? { url, source: 'setting', stop: async () => {} } : undefined;
}

async function inContainer(): Promise<FoundEventStore | undefined> {
  const container = await startContainer(IMAGE, PORT, /IS LEADER/, {
    EVENTSTORE_INSECURE: 'true',
    EVENTSTORE_RUN_PROJECTIONS: 'None',
    EVENTSTORE_TELEMETRY_OPTOUT: 'true',
  });
  if (!container) return undefined;
  return {
    url: `esdb://${container.host}:${container.port}?tls=false`,
    source: 'container',
    stop: container.stop,
  };
}

async function asDouble(): Promise<FoundEventStore> {
  const { url, stop } = await startEventStoreDouble();
  return { url, source: 'double', stop };
}
