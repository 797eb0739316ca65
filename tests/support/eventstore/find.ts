import { startContainer } from '../services/container.js';
import { REAL_EVENTSTORE, startEventStore } from './server.js';

const IMAGE = 'docker.kurrent.io/kurrent-lts/kurrentdb:26.0.3';
const PORT = 2113;

interface FoundEventStore {
  readonly url: string;
  stop(): Promise<void>;
}

/** The most real server to be had. It may hold events already, and is never the one at EVENTSTORE_URL. */
export async function findEventStore(): Promise<FoundEventStore> {
  return fromSetting() ?? (REAL_EVENTSTORE ? undefined : await inContainer()) ?? startEventStore();
}

function fromSetting(): FoundEventStore | undefined {
  const url = process.env.TEST_EVENTSTORE_URL;
  if (!url) return undefined;
  console.log('# EventStoreDB: the real server at TEST_EVENTSTORE_URL');
  return { url, stop: async () => {} };
}

async function inContainer(): Promise<FoundEventStore | undefined> {
  const container = await startContainer(IMAGE, PORT, /IS LEADER/, {
    KURRENTDB_INSECURE: 'true',
    KURRENTDB_RUN_PROJECTIONS: 'None',
    KURRENTDB_TELEMETRY_OPTOUT: 'true',
  });
  if (!container) return undefined;
  console.log(`# EventStoreDB: a real server in a container (${IMAGE})`);
  return { url: `esdb://${container.host}:${container.port}?tls=false`, stop: container.stop };
}
