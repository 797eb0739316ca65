import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings, type Environment } from '../../src/process/settings.js';
import { eventually } from '../support/eventually.js';
import { startEventStore } from '../support/eventstore/index.js';
import { openTestLedger, refusal, resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { holdingOf } from '../support/scenario.js';
import { CUSTOMER, EXAMPLE, seedExample } from '../support/seed.js';
import { findRedis } from '../support/services.js';

const test = suite('Ledgers that share an EventStoreDB');
const [server, redis] = await Promise.all([startEventStore({ projections: true }), findRedis()]);
const opened: TestLedger[] = [];

async function open(prefix: string, more: Environment = {}) {
  const settings = { EVENTSTORE_URL: server.url, EVENTSTORE_STREAM_PREFIX: prefix, ...more };
  opened.push(await openTestLedger({ settings }));
  return opened.at(-1)!;
}

const keyed = (client_request_id: string, qty = '100.00') => ({ ...EXAMPLE, qty, client_request_id });
const exported = (ledger: TestLedger) => ledger.exportTo(join(tempFolder(), 'ledger.jsonl'));

/** A stream as the server's own tools show it. */
const readOnServer = (stream: string) =>
  server.withClient(async (client) => {
    const events = [];
    for await (const { event } of client.readStream(stream, { resolveLinkTos: true })) events.push(event!);
    return events;
  });

test.after.each(async () => void (await Promise.all(opened.splice(0).map((ledger) => ledger.close()))));
test.after(async () => void (await Promise.all([server.stop(), redis?.stop()])));

test('ledgers with the same customer and key see nothing of each other, however alike their prefixes', async () => {
  const ledgers = await Promise.all(
    ['', 'a-', 'a-a-', 'account', 'nav', 'catalog'].map((prefix) => open(prefix)),
  );
  for (const [n, ledger] of ledgers.entries()) {
    assert.is((await ledger.seal()).events, 0);
    await seedExample(ledger);
    assert.is((await ledger.trade(keyed('k', `${n + 1}000.00`))).replayed, false);
  }
  const sizes = new Set<number>();
  for (const [n, ledger] of ledgers.entries()) {
    assert.is((await holdingOf(ledger))?.qty, `${49 - n}000.00`);
    assert.is((await ledger.parts.tables.groups({ limit: 100 })).items.length, 1);
    assert.equal([(await ledger.verify()).discrepancies, (await ledger.status()).problems], [[], []]);
    sizes.add((await ledger.seal()).events);
  }
  assert.is(sizes.size, 1);
});

test('a deletion under one prefix leaves the others alone', async () => {
  const [one, other] = [await open('one.'), await open('other.')];
  for (const ledger of [one, other]) await seedExample(ledger);
  await server.deleteStream(`one.account-${CUSTOMER}`);
  await refusal((await open('one.')).holdings(CUSTOMER), 'STREAM_UNREADABLE');
  assert.equal([(await other.verify()).discrepancies, (await other.status()).problems], [[], []]);
});

test('an export moves between prefixes with its hashes, seal and keys', async () => {
  const [source, target] = [await open('from.'), await open('to.')];
  await seedExample(source);
  const result = await resultOf(source.trade(keyed('k')));
  const { file, seal } = await exported(source);
  assert.not.match(readFileSync(file, 'utf8'), 'from.');
  await target.restoreFrom(file);
  assert.equal((await target.verify({ seal })).discrepancies, []);
  assert.equal(await target.trade(keyed('k')), { result, replayed: true });
  const ids = async (prefix: string) =>
    (await readOnServer(`${prefix}account-${CUSTOMER}`)).map(({ id }) => id);
  assert.equal(await ids('to.'), await ids('from.'));
});

test('a prefix that another ledger or the server could take for its own is refused', () => {
  for (const prefix of ['account-', 'nav-2', 'a-account-b.', 'x.nav-', '$x', 'two words', 'x'.repeat(65)]) {
    assert.throws(() => readSettings({ EVENTSTORE_STREAM_PREFIX: prefix }), /EVENTSTORE_STREAM_PREFIX: must/);
  }
});

(redis ? test : test.skip)("in Redis, another ledger's lock on the same key holds nothing up", async () => {
  const address = new URL(redis!.newSettings().REDIS_URL);
  address.search = '';
  const prefix = `${crypto.randomUUID()}.`;
  const [bare, one, other] = [
    await open('r.'),
    await open(`1${prefix}`, { REDIS_URL: address.href }),
    await open(`2${prefix}`, { REDIS_URL: address.href }),
  ];
  for (const ledger of [bare, one, other]) await seedExample(ledger);
  const { group_id } = await resultOf(bare.trade(keyed('k')));
  const client = new Redis(address.href);
  await client
    .set(`1${prefix}convert:idem:${group_id}`, 'another process', 'EX', 600)
    .finally(() => client.disconnect());
  await eventually(async () => assert.is(await one.parts.coordination.status(), 'up'));
  assert.is((await one.trade(keyed('k'))).result.status, 'processing');
  assert.is((await other.trade(keyed('k'))).result.status, 'completed');
});

test('every scheme that the vendor prints reaches the server', async () => {
  await seedExample(await open('schemes.'));
  for (const scheme of ['esdb+discover', 'kurrentdb', 'kurrentdb+discover']) {
    const ledger = await open('schemes.', { EVENTSTORE_URL: server.url.replace('esdb', scheme) });
    await resultOf(ledger.trade(keyed(scheme.replace('+', '-'))));
  }
  assert.is((await holdingOf(opened[0]!))?.qty, '49700.00');
});

// The double has no system projections.
if (server.real) {
  test("$bc-GROUP holds a group's events, and only those", async () => {
    const ledger = await open('audit.');
    await seedExample(ledger);
    const { group_id } = await resultOf(ledger.trade(keyed('audited')));
    await resultOf(ledger.trade(keyed('the-next')));
    const own = (await readOnServer(`audit.account-${CUSTOMER}`)).filter(
      ({ metadata }) => (metadata as any).$correlationId === group_id,
    );
    assert.is(own.length, 4);
    await eventually(async () => assert.equal(await readOnServer(`$bc-${group_id}`), own));
  });
}

test.run();
