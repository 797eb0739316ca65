import { readFileSync } from 'node:fs';
import { ServerCredentials } from '@grpc/grpc-js';
import { startEventStoreDouble } from './double.js';
import type { NodeOptions, Nodes } from './nodes.js';
import type { Recorded } from './store.js';

/** The double, with only the controls that a real server has too. */
export async function startDoubleNodes({ cluster, tls }: NodeOptions): Promise<Nodes> {
  const pair = tls && { private_key: readFileSync(tls.key), cert_chain: readFileSync(tls.certificate) };
  const double = await startEventStoreDouble(pair && ServerCredentials.createSsl(null, [pair]));

  async function restartOn(change: () => void) {
    await double.down();
    change();
    await double.up();
  }

  async function depose(fault: (node: number) => void) {
    fault(double.leader());
    double.changeLeader();
  }

  return {
    ports: double.ports.slice(0, cluster ? 3 : 1),
    down: double.down,
    up: double.up,
    pause: async () => double.ports.forEach((_, node) => double.freezeNode(node)),
    resume: async () => double.thaw(),
    killLeader: () => depose(double.killNode),
    freezeLeader: () => depose(double.freezeNode),
    copyFiles: async () => [...double.store.all],
    putBack: (files) => restartOn(() => double.store.putBack(files as Recorded[])),
    empty: () => restartOn(() => double.store.reset()),
    addUser: async (name, password) => void double.users.set(name, password),
    stop: double.stop,
  };
}
