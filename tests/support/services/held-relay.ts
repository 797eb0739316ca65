import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { pipeline } from 'node:stream';

/** A way to a server that accepts connections and is silent until `release`, as a frozen server is. */
export async function heldRelay(host: string, port: number) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const clients: Socket[] = [];
  const relay = createServer({ noDelay: true }, async (client) => {
    clients.push(client.on('error', () => {}));
    await released;
    if (!client.destroyed) pipeline(client, connect({ host, port, noDelay: true }), client, () => {});
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  return {
    port: (relay.address() as AddressInfo).port,
    release,
    close() {
      for (const client of clients) client.destroy();
      relay.close();
    },
  };
}
