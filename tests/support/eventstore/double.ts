import { promisify } from 'node:util';
import gossipRpc from '@eventstore/db-client/generated/gossip_grpc_pb.js';
import gossip from '@eventstore/db-client/generated/gossip_pb.js';
import featuresRpc from '@eventstore/db-client/generated/serverfeatures_grpc_pb.js';
import features from '@eventstore/db-client/generated/serverfeatures_pb.js';
import streamsRpc from '@eventstore/db-client/generated/streams_grpc_pb.js';
import streams from '@eventstore/db-client/generated/streams_pb.js';
import { Server, ServerCredentials, type sendUnaryData, type ServiceDefinition } from '@grpc/grpc-js';
import { append, batchAppend } from './append-calls.js';
import { Cluster, type AppendFault, type FaultScope, type ReadFault } from './cluster.js';
import { read } from './read-calls.js';

const NODES = [0, 1, 2];

export type EventStoreDouble = Awaited<ReturnType<typeof startEventStoreDouble>>;

/**
 * Three gRPC nodes on loopback ports, over one empty log in memory. They run in the calling process,
 * so a child that uses them must not be started with `spawnSync`.
 */
export async function startEventStoreDouble(tls?: ServerCredentials) {
  const credentials = tls ?? ServerCredentials.createInsecure();
  const cluster = new Cluster();
  cluster.secure = tls !== undefined;
  const servers: Server[] = [];

  async function startNode(node: number) {
    const server = createServer(cluster, node);
    const address = `127.0.0.1:${cluster.nodes[node]?.port ?? 0}`;
    const port = await promisify(server.bindAsync.bind(server))(address, credentials);
    cluster.nodes[node] = { port, alive: true };
    servers[node] = server;
  }

  function killNode(node: number) {
    servers[node]!.forceShutdown();
    cluster.nodes[node]!.alive = false;
  }

  const up = async () =>
    void (await Promise.all(NODES.filter((n) => !cluster.nodes[n]?.alive).map(startNode)));
  const down = async () => NODES.forEach(killNode);
  await up();
  const hosts = cluster.nodes.map(({ port }) => `127.0.0.1:${port}`);

  return {
    /** Names the first leader only. */
    url: `esdb://${hosts[0]}?tls=false`,
    /** Names every node, so the client finds the leader by gossip. */
    clusterUrl: `esdb://${hosts.join(',')}?tls=false`,
    ports: cluster.nodes.map(({ port }) => port),
    store: cluster.store,
    counts: cluster.counts,
    users: cluster.users,
    failAppend: (fault: AppendFault, scope?: FaultScope) => cluster.appendFaults.add(fault, scope),
    failRead: (fault: ReadFault, scope?: FaultScope) => cluster.readFaults.add(fault, scope),
    clearFaults() {
      cluster.appendFaults.clear();
      cluster.readFaults.clear();
    },
    releaseHeld: () => cluster.releaseHeld(),
    /** The old leader lives on as a follower. */
    changeLeader: () => cluster.elect(),
    /** The nodes are 0, 1 and 2, and lead in that order. */
    killNode,
    leader: () => cluster.leader,
    /** A frozen node accepts calls, and looks at them only after `thaw`. */
    freezeNode: (node: number) => cluster.freeze(node),
    thaw: () => cluster.thaw(),
    /** Closes every port and connection, and keeps the log. */
    down,
    /** Opens the same ports again. */
    up,
    stop: down,
  };
}

function createServer(cluster: Cluster, node: number) {
  const server = new Server({ 'grpc.max_concurrent_streams': 100, 'grpc.max_receive_message_length': -1 });
  const serve = (service: unknown, calls: Parameters<Server['addService']>[1]) =>
    server.addService(service as ServiceDefinition, calls);
  const answer =
    (reply: (request: any) => unknown) =>
    ({ request }: { request: unknown }, respond: sendUnaryData<unknown>) =>
      cluster.whenAwake(node).then(() => respond(null, reply(request)));
  serve(streamsRpc.StreamsService, {
    read: read(cluster, node),
    append: append(cluster, node),
    batchAppend: batchAppend(cluster, node),
    delete: answer((request: streams.DeleteReq) => {
      cluster.store.softDelete(streamOf(request));
      return new streams.DeleteResp();
    }),
    tombstone: answer((request: streams.TombstoneReq) => {
      cluster.store.tombstone(streamOf(request));
      return new streams.TombstoneResp();
    }),
  });
  serve(featuresRpc.ServerFeaturesService, { getSupportedMethods: answer(supportedMethods) });
  serve(gossipRpc.GossipService, { read: answer(() => clusterInfo(cluster)) });
  return server;
}

function streamOf(request: streams.DeleteReq | streams.TombstoneReq) {
  return Buffer.from(request.getOptions()!.getStreamIdentifier()!.getStreamName_asU8()).toString();
}

function supportedMethods() {
  const methods = ['read', 'append', 'batchappend'].map((name) =>
    new features.SupportedMethod().setServiceName('event_store.client.streams.streams').setMethodName(name),
  );
  return new features.SupportedMethods().setEventStoreServerVersion('26.0.3').setMethodsList(methods);
}

function clusterInfo({ nodes, leader }: Cluster) {
  const { LEADER, FOLLOWER } = gossip.MemberInfo.VNodeState;
  const members = nodes.map(({ port, alive }, node) =>
    new gossip.MemberInfo()
      .setState(node === leader ? LEADER : FOLLOWER)
      .setIsAlive(alive)
      .setHttpEndPoint(new gossip.EndPoint().setAddress('127.0.0.1').setPort(port)),
  );
  return new gossip.ClusterInfo().setMembersList(members);
}
