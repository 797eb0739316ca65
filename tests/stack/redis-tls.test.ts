import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createSecureContext, createServer } from 'node:tls';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCliProcess } from '../support/cli.js';
import { eventually } from '../support/eventually.js';
import { openTestLedger, tempFolder } from '../support/ledger.js';
import { seedExample } from '../support/seed.js';
import { startRedis } from '../support/services.js';

const redis = await startRedis();
const tests = suite('Redis over TLS');
const onRedis = redis ? tests : tests.skip;
tests.after(() => redis?.stop());

onRedis('a proxy that chooses its certificate by the server name is reached, if it is trusted', async () => {
  const folder = tempFolder();
  const command = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert
    -days 2 -subj /CN=localhost -addext subjectAltName=DNS:localhost`;
  execFileSync('openssl', command.split(/\s+/), { cwd: folder, stdio: 'pipe' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));
  const names = new Set<string>();
  const redisPort = Number(new URL(redis!.newSettings().REDIS_URL).port);
  const proxy = createServer(
    { SNICallback: (name, choose) => (names.add(name), choose(null, createSecureContext({ key, cert }))) },
    (socket) => pipeline(socket, connect(redisPort, '127.0.0.1'), socket, () => {}),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const REDIS_URL = `rediss://localhost:${(proxy.address() as AddressInfo).port}`;

  const ledger = await openTestLedger({ settings: { REDIS_URL } });
  try {
    await seedExample(ledger);
    assert.is(await ledger.parts.coordination.status(), 'down');
    const trusting = { ...ledger.env, NODE_EXTRA_CA_CERTS: join(folder, 'cert') };
    // A command gives Redis one second, which a busy machine can miss.
    await eventually(async () =>
      assert.ok((await runCliProcess(['status', '--json'], trusting)).json().stores.redis.up),
    );
    assert.equal([...names], ['localhost']);
  } finally {
    await ledger.close();
    proxy.close();
  }
});

tests.run();
