import { EventStoreDBClient, UnavailableError } from '@eventstore/db-client';
import {
  Client,
  connectivityState,
  credentials,
  type CallOptions,
  type Channel,
  type Metadata,
} from '@grpc/grpc-js';
import pTimeout from 'p-timeout';
import { Failure } from '../../../messages/failure.js';
import { say } from './wording.js';

/**
 * The way to the leader. The client supplies the connection string, TLS, credentials, discovery and
 * redirects, through the protected members that its own calls use; hence its exact version in package.json.
 * Those calls are not used: they can hang, crash the process, and do not give an event's text back.
 */
export interface Connection {
  /** Resolves only once connected, so a rejection proves that nothing was sent. */
  ready(): Promise<Client>;
  /** Headers and options that keep a call on the leader. It has no deadline: the caller keeps its own time. */
  callArguments(): [Metadata, CallOptions];
  /** Lets the next call follow a redirect or look for the leader again, if the error calls for that. */
  failed(streams: Client, error: Error): Promise<void>;
  close(): void;
}

export function openConnection(url: string, timeoutMs: number): Connection {
  const client = parse(url);
  let current: Client | undefined;
  let connecting: Promise<Client> | undefined;
  let closed = false;

  async function failed(streams: Client, error: Error): Promise<void> {
    // Told of a channel that it has already dropped, the client would wait out the whole next discovery.
    if (stateOf(streams) === connectivityState.SHUTDOWN) return;
    // It throws on a redirect that names no leader. The call has failed already, and says so.
    await client['handleError'](streams, error).catch(() => {});
  }

  async function connect(): Promise<Client> {
    const deadline = Date.now() + timeoutMs;
    if (current) await failed(current, new UnavailableError());
    const milliseconds = Math.max(deadline - Date.now(), 1);
    const message = new Failure(say.noLeader());
    const channel = await pTimeout(client['getChannel'](), { milliseconds, message });
    // With a channel given, the stub ignores its address and credentials.
    current = new Client('', credentials.createInsecure(), { channelOverride: channel });
    if (closed) channel.close();
    try {
      await untilConnected(channel, deadline);
      return current;
    } catch (error) {
      await failed(current, new UnavailableError());
      throw error;
    }
  }

  return {
    async ready() {
      if (closed) throw new Error('The log is closed.');
      if (current && stateOf(current) === connectivityState.READY) return current;
      return (connecting ??= connect().finally(() => (connecting = undefined)));
    },
    callArguments: () => client['callArguments']({ requiresLeader: true }, { deadline: Infinity }),
    failed,
    close() {
      closed = true;
      current?.close();
    },
  };
}

function stateOf(streams: Client): connectivityState {
  return streams.getChannel().getConnectivityState(false);
}

function parse(url: string): EventStoreDBClient {
  try {
    // The server has a new name, and this client knows only the old one's scheme.
    return EventStoreDBClient.connectionString(url.replace(/^kurrentdb/, 'esdb'));
  } catch (error) {
    const { expected, message } = error as Error & { expected?: string };
    const problem = expected ? `expected ${expected}` : message;
    // The client's error holds the password, so it is not given as the cause.
    throw new Failure(say.badUrl({ problem }));
  }
}

/** Unlike gRPC's `waitForReady`, gives up as soon as the connection is refused. */
async function untilConnected(channel: Channel, deadline: number): Promise<void> {
  const { READY, IDLE, CONNECTING } = connectivityState;
  for (let state = channel.getConnectivityState(true); state !== READY;) {
    const changed =
      (state === IDLE || state === CONNECTING) &&
      (await new Promise((resolve) =>
        channel.watchConnectivityState(state, deadline, (late) => resolve(!late)),
      ));
    if (!changed) {
      const address = channel.getTarget().replace(/^dns:/, '');
      throw new Failure(say.cannotConnect({ address }));
    }
    state = channel.getConnectivityState(true);
  }
}
