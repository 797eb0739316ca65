import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { runCliProcess } from '../support/cli.js';
import { newCertificates } from '../support/eventstore/certificates.js';
import { startEventStore } from '../support/eventstore/index.js';
import { openTestLedger, refusal, resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { CUSTOMER, EXAMPLE, seedExample } from '../support/seed.js';
import { rejection } from './events.js';

const test = suite('EventStoreDB with TLS and accounts');
const server = await startEventStore({ tls: newCertificates() });
const ACCOUNT = `account-${CUSTOMER}`;
const SMALL = { ...EXAMPLE, qty: '100.00' };
const opened: TestLedger[] = [];

const urlFor = (login: string) => server.url.replace('://', `://${login}`);
const AS_LEDGER = urlFor('ledger:p%40ss-Word@');

async function open(EVENTSTORE_URL: string) {
  opened.push(await openTestLedger({ settings: { EVENTSTORE_URL } }));
  return opened.at(-1)!;
}

const grant = (stream: string, $acl: object) => server.setMetadata(stream, { $acl });

test.before(async () => {
  await server.addUser('ledger', 'p@ss-Word');
  await seedExample(await open(urlFor('admin:changeit@')));
});
test.after.each(async () => void (await Promise.all(opened.splice(0).map((ledger) => ledger.close()))));
test.after(() => server.stop());

test('a server that the authority does not vouch for is not used', async () => {
  for (const query of ['', '?tls=false']) {
    const ledger = await open(AS_LEDGER.replace(/\?.*/, query));
    await refusal(ledger.holdings(CUSTOMER), 'LEDGER_UNAVAILABLE');
    assert.match((await ledger.status()).stores.log.error!, 'TLS settings');
  }
});

test('a wrong password is named as the cause everywhere, and is never shown', async () => {
  const EVENTSTORE_URL = urlFor('ledger:not-the-one@');
  const ledger = await open(EVENTSTORE_URL);
  const file = join(tempFolder(), 'customers.csv');
  writeFileSync(file, 'customer_id,name,risk_level\nC9,Nine,C3\n');
  const imported = await runCliProcess(['import', 'customers', file], { EVENTSTORE_URL });
  assert.is(imported.code, 1);
  const outcome = await ledger.parts.log.append(ACCOUNT, 0, []);
  assert.is(outcome.status, 'refused');
  for (const message of [
    imported.stderr,
    String('cause' in outcome && outcome.cause),
    (await refusal(ledger.trade(SMALL), 'LEDGER_UNAVAILABLE')).message,
    (await rejection(ledger.ready())).message,
    (await rejection(ledger.verify())).message,
    (await ledger.status()).problems.join(),
  ]) {
    assert.match(message, 'does not accept the user name and password in EVENTSTORE_URL');
    assert.not.match(message, /not-the-one|disk is full/);
  }
});

test('a connection string without a user is told to name one', async () => {
  const { message } = await refusal((await open(server.url)).trade(SMALL), 'LEDGER_UNAVAILABLE');
  assert.match(message, 'Name a user and password in EVENTSTORE_URL');
});

test('a user who may not read $all trades, is told what to grant, and that grant is enough', async () => {
  const ledger = await open(AS_LEDGER);
  await resultOf(ledger.trade(SMALL));
  const messages = [
    (await rejection(ledger.verify())).message,
    (await rejection(ledger.exportTo(join(tempFolder(), 'ledger.jsonl')))).message,
    (await rejection(ledger.rebuild())).message,
    (await ledger.status()).problems.join(),
  ];
  for (const message of messages) assert.match(message, 'does not let this user read $all');
  const advised = /\{"\$acl".*\}\}/.exec(messages[0]!)![0];
  await server.setMetadata('$all', JSON.parse(advised.replace('USER', 'ledger')));
  assert.equal((await ledger.verify()).discrepancies, []);
  assert.equal((await ledger.status()).problems, []);
});

test('a stream that is closed to the user is named, with the right that is missing', async () => {
  const ledger = await open(AS_LEDGER);
  const other = { ...SMALL, customer_id: 'OTHER' };
  for (const [stream, right, action, request] of [
    [ACCOUNT, '$w', 'write', SMALL],
    ['account-OTHER', '$r', 'read', other],
    ['account-OTHER', '$mr', 'read the metadata of', other],
  ] as const) {
    await grant(stream, { [right]: ['$admins'] });
    const { message } = await refusal(ledger.trade(request), 'LEDGER_UNAVAILABLE');
    assert.match(message, `does not let this user ${action} ${stream}.`);
    assert.match(message, `"${right}"`);
  }
  await grant(ACCOUNT, { $w: ['ledger'] });
  await resultOf(ledger.trade(SMALL));
});

test('a node whose user may read but not write is not ready, and the trial stores nothing', async () => {
  const ledger = await open(AS_LEDGER);
  const before = await ledger.seal();
  await ledger.ready();
  await grant('catalog', { $w: ['$admins'] });
  assert.match((await refusal(ledger.ready(), 'LEDGER_UNAVAILABLE')).message, 'does not let this user write');
  assert.match((await ledger.status()).problems.join(), 'Trading has stopped');
  assert.equal(await ledger.seal(), before);
});

test.run();
