import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../eventually.js';
import { freePort, startProgram } from '../services/program.js';
import { tempFolder } from '../temp-folder.js';
import type { NodeOptions, Nodes } from './nodes.js';

const ELECTION_DEADLINE_MS = 120_000;

const FLAGS = [
  '--discover-via-dns=false',
  '--disable-log-file',
  // Small files are quick to copy.
  '--chunk-size=16777216',
  // On a busy machine, the default would have healthy nodes drop each other.
  '--replication-heartbeat-timeout=3000',
];

/** The server's own settings are kept out of its environment, since an unknown one stops the start. */
const ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(EVENTSTORE|KURRENTDB)_/.test(name)),
  ),
  EVENTSTORE_TELEMETRY_OPTOUT: 'true',
  // Profiling for the compiler costs a short run more than it gains.
  DOTNET_TieredPGO: '0',
};

type Node = Awaited<ReturnType<typeof startNode>>;

/** Runs a server program, EventStoreDB or KurrentDB, on loopback ports. */
export async function startRealNodes(program: string, options: NodeOptions): Promise<Nodes> {
  const ports: number[] = [];
  while (ports.length < (options.cluster ? 3 : 1)) ports.push(await freePort());
  const nodes = await Promise.all(ports.map((port) => startNode(program, port, ports, options)));
  const [dead, frozen] = [new Set<Node>(), new Set<Node>()];

  /** Waits until all the running nodes serve, with one of them as their leader. */
  async function leader() {
    const running = nodes.filter((node) => !dead.has(node) && !frozen.has(node));
    for (
      const deadline = performance.now() + ELECTION_DEADLINE_MS;
      performance.now() < deadline;
      await sleep(100)
    ) {
      const states = await Promise.all(
        running.map((node) => stateOf(node.port, options).catch(() => 'down')),
      );
      const leaders = running.filter((_, index) => states[index] === 'leader');
      if (leaders.length === 1 && states.every((state) => /^(leader|follower)$/.test(state)))
        return leaders[0]!;
    }
    throw new Error('EventStoreDB elected no leader.');
  }

  async function kill(node: Node) {
    dead.add(node);
    frozen.delete(node);
    await node.kill();
  }

  function freeze(node: Node) {
    frozen.add(node);
    node.pause();
  }

  const down = async () => void (await Promise.all(nodes.map(kill)));
  const pause = async () => nodes.forEach(freeze);

  async function up() {
    await Promise.all([...dead].map((node) => node.restart()));
    dead.clear();
    await leader();
  }

  async function resume() {
    for (const node of frozen) node.resume();
    frozen.clear();
    await leader();
  }

  async function restartOn(copies: readonly string[]) {
    await down();
    for (const [index, { db }] of nodes.entries()) {
      rmSync(db, { recursive: true });
      if (copies[index]) copy(copies[index], db);
    }
    await up();
  }

  await leader();
  return {
    ports,
    down,
    up,
    pause,
    resume,
    killLeader: async () => void (await leader().then(kill).then(leader)),
    freezeLeader: async () => void (await leader().then(freeze).then(leader)),
    async copyFiles() {
      await pause();
      const copies = nodes.map(({ db }) => copy(db, join(tempFolder(), 'db')));
      await resume();
      return copies;
    },
    putBack: (files) => restartOn(files as string[]),
    empty: () => restartOn([]),
    scavenge: async () =>
      void (await callHttp((await leader()).port, '/admin/scavenge', options, {})).resume(),
    async addUser(loginName, password) {
      const user = { loginName, fullName: loginName, password, groups: [] };
      // The administrator is created a moment after the election.
      await eventually(async () =>
        (await callHttp((await leader()).port, '/users/', options, user)).resume(),
      );
    },
    stop: async () => void (await Promise.all(nodes.map((node) => node.stop()))),
  };
}

async function startNode(program: string, port: number, ports: number[], { tls, projections }: NodeOptions) {
  const peers = ports.filter((other) => other !== port).map((other) => `127.0.0.1:${other}`);
  const { folder, controls, stop } = await startProgram({
    name: program,
    env: ENV,
    prepare: async ({ folder, port: replicationPort }) => [
      ...FLAGS,
      ...[`--db=${folder}/db`, `--log=${folder}/log`],
      ...['--node-ip=127.0.0.1', `--node-port=${port}`],
      ...['--replication-ip=127.0.0.1', `--replication-port=${replicationPort}`],
      ...(peers.length > 0 ? [`--cluster-size=${ports.length}`, `--gossip-seed=${peers.join(',')}`] : []),
      ...(projections ? ['--run-projections=System', '--start-standard-projections'] : []),
      ...(tls
        ? [
            `--certificate-file=${tls.certificate}`,
            `--certificate-private-key-file=${tls.key}`,
            `--trusted-root-certificates-path=${dirname(tls.authority)}`,
          ]
        : ['--insecure']),
    ],
    ready: /SYSTEM START/,
  });
  return { port, db: join(folder, 'db'), ...controls, stop };
}

async function stateOf(port: number, options: NodeOptions) {
  (await callHttp(port, '/health/live', options)).resume();
  return ((await json(await callHttp(port, '/info', options))) as { state: string }).state;
}

/** With a body, posts it as the administrator. Rejects unless the server answers with a success. */
async function callHttp(port: number, path: string, { tls }: NodeOptions, body?: object) {
  const call = (tls ? https : http).request({
    ...{ host: '127.0.0.1', port, path, agent: false, signal: AbortSignal.timeout(10_000) },
    ...(tls && { ca: readFileSync(tls.authority) }),
    ...(body && { method: 'POST', auth: 'admin:changeit', headers: { 'content-type': 'application/json' } }),
  });
  const [response] = (await once(call.end(JSON.stringify(body)), 'response')) as [IncomingMessage];
  if (response.statusCode! >= 300) throw new Error(`${path} answered ${response.resume().statusCode}.`);
  return response;
}

/** Unlike Node's own copying, `cp` keeps the holes in the server's files. */
function copy(from: string, to: string) {
  execFileSync('cp', ['-R', from, to]);
  return to;
}
