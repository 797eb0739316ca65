import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { ServerCredentials } from '@grpc/grpc-js';
import * as assert from 'uvu/assert';
import { NO_STREAM } from '../../src/log/event-log.js';
import { startEventStoreDouble } from '../support/eventstore/index.js';
import { doubleSuite } from './double-suite.js';
import { newEvents, scratchFile } from './events.js';

const test = doubleSuite('EventStoreDB over TLS');

test('the password goes with reads and appends, and only to a trusted server', async ({ open }) => {
  const [key, certificate] = [scratchFile(), scratchFile()];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost'.split(' ');
  execFileSync('openssl', [...request, '-keyout', key, '-out', certificate], { stdio: 'pipe' });
  const pair = { private_key: readFileSync(key), cert_chain: readFileSync(certificate) };
  const secure = await startEventStoreDouble(ServerCredentials.createSsl(null, [pair]));
  const url = `esdb://ledger:p%40ss@localhost:${new URL(secure.url).port}`;
  try {
    assert.is((await open({ url }).append('a', NO_STREAM, newEvents(1))).status, 'refused');
    assert.equal(secure.authorizations, []);
    const log = open({ url: `${url}?tlsCAFile=${encodeURIComponent(certificate)}` });
    assert.is((await log.append('a', NO_STREAM, newEvents(1))).status, 'stored');
    assert.is((await log.readStream('a', 0, 5)).length, 1);
    assert.equal(secure.authorizations, Array(3).fill(`Basic ${btoa('ledger:p@ss')}`));
  } finally {
    await secure.stop();
  }
});

test.run();
