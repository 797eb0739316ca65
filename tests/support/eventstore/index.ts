import { startEventStoreDouble } from './double.js';

export { startEventStoreDouble, type EventStoreDouble } from './double.js';

const IMAGE = 'docker.eventstore.com/eventstore/eventstoredb-ee:24.10';
const PORT = 2113;

export interface FoundEventStore {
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
  console.log(`EventStoreDB: ${DESCRIPTIONS[found.source]}`);
  return found;
}

function fromSetting(): FoundEventStore | undefined {
  const url = process.env.TEST_EVENTSTORE_URL;
  return url ? { url, source: 'setting', stop: async () => {} } : undefined;
}

async function inContainer(): Promise<FoundEventStore | undefined> {
  const { GenericContainer, getContainerRuntimeClient, Wait } = await import('testcontainers');
  if (!(await getContainerRuntimeClient().catch(() => undefined))) return undefined;
  const container = await new GenericContainer(IMAGE)
    .withEnvironment({
      EVENTSTORE_INSECURE: 'true',
      EVENTSTORE_RUN_PROJECTIONS: 'None',
      EVENTSTORE_TELEMETRY_OPTOUT: 'true',
    })
    .withExposedPorts(PORT)
    .withWaitStrategy(Wait.forHttp('/health/live', PORT).forStatusCodeMatching((code) => code < 300))
    .withStartupTimeout(120_000)
    .start();
  const url = `esdb://${container.getHost()}:${container.getMappedPort(PORT)}?tls=false`;
  return { url, source: 'container', stop: async () => void (await container.stop()) };
}

async function asDouble(): Promise<FoundEventStore> {
  const { url, stop } = await startEventStoreDouble();
  return { url, source: 'double', stop };
}
