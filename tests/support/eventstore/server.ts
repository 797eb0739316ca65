import { resolve } from 'node:path';
import { binaryEvent, EventStoreDBClient, jsonEvent, type EventData } from '@eventstore/db-client';
import { startDoubleNodes } from './double-nodes.js';
import type { NodeOptions } from './nodes.js';
import { startRealNodes } from './real-nodes.js';

const PROGRAM = process.env.TEST_EVENTSTORE_BIN;

/** Whether `startEventStore` starts real nodes. */
export const REAL_EVENTSTORE = Boolean(PROGRAM);

/** A new server's administrator. Credentials on a call also keep the client off its shared, fragile batch call. */
const AS_ADMIN = { credentials: { username: 'admin', password: 'changeit' }, deadline: 60_000 };

let announced = false;

export type EventStoreServer = Awaited<ReturnType<typeof startEventStore>>;

/** A private, empty server: real nodes if `TEST_EVENTSTORE_BIN` names the program, or else the double. */
export async function startEventStore(options: NodeOptions = {}) {
  if (!announced) {
    console.log(
      `\n# EventStoreDB: ${PROGRAM ? `real nodes of ${PROGRAM}` : 'the gRPC test double, not a real server'}`,
    );
  }
  announced = true;
  const nodes = await (PROGRAM ? startRealNodes(resolve(PROGRAM), options) : startDoubleNodes(options));
  const { tls } = options;
  const hosts = nodes.ports.map((port) => `${tls ? 'localhost' : '127.0.0.1'}:${port}`).join(',');
  const url = `esdb://${hosts}?${tls ? `tlsCAFile=${encodeURIComponent(tls.authority)}` : 'tls=false'}`;

  /** Uses the stock client, as an operator or another application would. */
  async function withClient<T>(use: (client: EventStoreDBClient) => Promise<T>) {
    const client = EventStoreDBClient.connectionString(url);
    return use(client).finally(() => client.dispose());
  }

  function write(stream: string, { type = 'SomethingHappened', data = '{}', metadata = '' } = {}) {
    const event = binaryEvent({ type, data: Buffer.from(data), metadata: Buffer.from(metadata) });
    return append(stream, event);
  }

  const append = (stream: string, event: EventData) =>
    withClient(async (client) => void (await client.appendToStream(stream, event, AS_ADMIN)));
  const setMetadata = (stream: string, data: Record<string, unknown>) =>
    append(`$$${stream}`, jsonEvent({ type: '$metadata', data }));

  return {
    ...nodes,
    url,
    real: REAL_EVENTSTORE,
    withClient,
    writeForeign: write,
    setMetadata,
    /** A soft delete. */
    deleteStream: (stream: string) => withClient((client) => client.deleteStream(stream, AS_ADMIN)),
    tombstone: (stream: string) => withClient((client) => client.tombstoneStream(stream, AS_ADMIN)),
    truncate: (stream: string, beforeRevision: number) => setMetadata(stream, { $tb: beforeRevision }),
    /** The first write only turns a soft delete into a truncation, which the second lifts. */
    undelete: async (stream: string) => {
      await setMetadata(stream, {});
      await setMetadata(stream, {});
    },
  };
}
