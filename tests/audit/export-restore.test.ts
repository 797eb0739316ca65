import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { storeInOrder } from '../../src/features/audit/restore/store-in-order.js';
import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import type { EventLog } from '../../src/stores/log/event-log.js';
import { openEventStoreLog } from '../../src/stores/log/eventstore/eventstore-log.js';
import { startEventStoreDouble } from '../support/eventstore/index.js';
import { openTestLedger, refusal, tempFolder, type TestLedger } from '../support/ledger.js';
import { BOND, EXAMPLE, seedExample, STOCK } from '../support/seed.js';
import { busyLedger } from './busy-ledger.js';
import { eventsOf, exportOf, fileOf, ledgerOf, withText } from './forgery.js';

const source = await busyLedger(9, 3);
const { file, seal } = await source.exportTo(join(tempFolder(), 'ledger.jsonl'));
const text = readFileSync(file, 'utf8');
const lines = text.trimEnd().split('\n');
test.after(() => source.close());

const KNOWN_TRADE = { ...EXAMPLE, customer_id: 'CUST-1', qty: '600000', client_request_id: 'large' };

async function exportedText(ledger: TestLedger) {
  return readFileSync((await ledger.exportTo(join(tempFolder(), 'again.jsonl'))).file, 'utf8');
}

/** A ledger whose log refuses every append after the first `appends`. */
async function stoppingAfter(appends: number) {
  const folder = tempFolder();
  const log = await openEmbeddedLog(join(folder, 'events.db'));
  const append: EventLog['append'] = (...given) =>
    appends-- > 0
      ? log.append(...given)
      : Promise.resolve({ status: 'refused', cause: new Error('disk full') });
  return openTestLedger({ log: { ...log, append }, settings: { LEDGER_DATA_DIR: folder } });
}

test('an export is private, alone in its folder, JSON on every line, and as documented', async () => {
  assert.is(statSync(file).mode & 0o777, 0o600);
  assert.equal(readdirSync(dirname(file)), ['ledger.jsonl']);
  assert.is(lines.map((line) => JSON.parse(line)).length, seal.events + 2);
  assert.is(text, readFileSync(exportOf(await eventsOf(source)), 'utf8'));
  assert.equal(seal, await source.seal());
});

test('it replaces an older export of the same ledger, and no other file', async () => {
  await source.exportTo(file);
  await refusal(source.exportTo(join(source.env.LEDGER_DATA_DIR, 'events.db')), 'VALIDATION_FAILED');
  await refusal(source.exportTo(tempFolder()), 'VALIDATION_FAILED');
  await refusal(source.exportTo(join(tempFolder(), 'no-folder', 'x')), 'VALIDATION_FAILED');
  const empty = await openTestLedger();
  await refusal(empty.exportTo(file), 'VALIDATION_FAILED');
  await empty.close();
  assert.equal([readFileSync(file, 'utf8'), await exportedText(source)], [text, text]);
});

test('it keeps a file that holds, or may hold, an event that the log lacks', async () => {
  const events = await eventsOf(source);
  const tailOf = (stream: string) => events.findLast((event) => event.stream === stream);
  const lost = ['account-CUST-1', 'account-CUST-2'].map(tailOf).find((event) => event !== events.at(-1));
  const cases = [
    [events.slice(0, events.length / 2), text],
    [events.filter((event) => event !== lost), text],
    [events, `${lines[0]}\nunreadable\n`],
    [events, lines.toSpliced(-1, 0, 'unreadable').join('\n')],
  ] as const;
  for (const [log, content] of cases) {
    const [ledger, backup] = [await ledgerOf(log), fileOf(content)];
    await refusal(ledger.exportTo(backup).finally(ledger.close), 'VALIDATION_FAILED');
    assert.equal([readFileSync(backup, 'utf8'), readdirSync(dirname(backup))], [content, ['ledger.jsonl']]);
  }
  for (const older of [exportOf([]), exportOf(events.slice(0, 20)), fileOf('')]) {
    await source.exportTo(older);
    assert.is(readFileSync(older, 'utf8'), text);
  }
});

test('it keeps a file that another export wrote meanwhile', async () => {
  const events = await eventsOf(source);
  const shorter = await ledgerOf(events.slice(0, events.length / 2));
  const damaged = await ledgerOf(withText(events, 'SharesFrozen', 'Pledged', 'Lent'));
  const overtaken = (ledger: TestLedger, name: string) =>
    ledger.exportTo(name, { onProgress: () => writeFileSync(name, text) });
  for (const name of [join(tempFolder(), 'ledger.jsonl'), fileOf(''), exportOf(events.slice(0, 20))]) {
    assert.match((await refusal(overtaken(shorter, name), 'VALIDATION_FAILED')).message, 'changed while');
    assert.equal([readFileSync(name, 'utf8'), readdirSync(dirname(name))], [text, ['ledger.jsonl']]);
  }
  const name = join(tempFolder(), 'ledger.jsonl');
  assert.match((await overtaken(damaged, name)).file, /\.damaged$/);
  assert.is(readFileSync(name, 'utf8'), text);
  await Promise.all([shorter.close(), damaged.close()]);
});

test('an export taken while trading goes on is a true ledger', async () => {
  const ledger = await openTestLedger();
  await seedExample(ledger);
  const trade = () => ledger.trade({ ...EXAMPLE, qty: '1' });
  await Promise.all(Array.from({ length: 1000 }, trade));
  const trades: Promise<unknown>[] = [];
  const taken = await ledger.exportTo(join(tempFolder(), 'x'), { onProgress: () => trades.push(trade()) });
  await Promise.all(trades);
  const result = await verifyExport(taken.file, { seal: taken.seal });
  const target = await openTestLedger();
  await target.restoreFrom(taken.file);
  assert.equal(await target.seal(), taken.seal);
  await Promise.all([ledger.close(), target.close()]);
  assert.equal([result.discrepancies, result.trades, trades.length > 1], [[], 1000, true]);
});

test('a damaged log is exported as evidence, says so, and leaves the last good backup', async () => {
  const damaged = await ledgerOf(withText(await eventsOf(source), 'SharesFrozen', 'Pledged', 'Lent'));
  const taken = await damaged.exportTo(join(tempFolder(), 'x'));
  const backup = fileOf(text);
  const beside = await damaged.exportTo(backup);
  await damaged.close();
  assert.is(readFileSync(backup, 'utf8'), text);
  assert.match(beside.file, /ledger\.jsonl\.\w+\.damaged$/);
  assert.equal(readFileSync(beside.file, 'utf8'), readFileSync(taken.file, 'utf8'));
  assert.equal([taken.ok, taken.discrepancies], [false, (await verifyExport(taken.file)).discrepancies]);
});

test('a restored ledger verifies, knows its keys and trades on', async () => {
  const target = await openTestLedger();
  assert.equal(await target.restoreFrom(file), { events: seal.events, stored: seal.events, seal });
  assert.equal((await target.verify({ seal })).discrepancies, []);
  assert.is(await exportedText(target), text);
  assert.equal(await target.trade(KNOWN_TRADE), await source.trade(KNOWN_TRADE));
  assert.not.ok((await target.events({ limit: 1000 })).items.some(({ type }) => type.startsWith('Restore')));
  target.clock.set('2026-03-12T10:00:00');
  await target.trade({
    ...KNOWN_TRADE,
    from_product_id: STOCK,
    to_product_id: BOND,
    qty: '1',
    client_request_id: 'new',
  });
  assert.is((await target.restoreFrom(file)).stored, 0);
  await target.close();
});

test('embedded, export, EventStoreDB, export gives the same events and seal, through torn and lost appends', async () => {
  const double = await startEventStoreDouble();
  const target = await openTestLedger({ settings: { EVENTSTORE_URL: double.url } });
  try {
    double.failAppend('torn', { stream: 'account-CUST-1', times: 2 });
    double.failAppend('lost-reply', { stream: 'catalog' });
    await target.restoreFrom(file);
    assert.is(await exportedText(target), text);
    assert.equal(await target.seal(), seal);
    assert.equal((await target.verify({ seal })).discrepancies, []);
    const { cursor } = await source.events({ limit: 20 });
    const ids = async (ledger: TestLedger) =>
      (await ledger.events({ cursor: cursor! })).items.map(({ id }) => id);
    assert.equal(await ids(target), await ids(source));
  } finally {
    await target.close();
    await double.stop();
  }
});

test('a restore that EventStoreDB stores in another order says so, and is never traded on', async () => {
  const double = await startEventStoreDouble();
  const target = await openTestLedger({ settings: { EVENTSTORE_URL: double.url } });
  try {
    double.failAppend('busy', { stream: 'account-CUST-1' });
    assert.match(
      (await refusal(target.restoreFrom(file), 'STATE_CONFLICT')).message,
      "not in the file's order",
    );
    await refusal(target.restoreFrom(file), 'STATE_CONFLICT');
    assert.match(
      (await refusal(target.trade(KNOWN_TRADE), 'IDEMPOTENCY_UNAVAILABLE')).message,
      'A restore has not finished',
    );
  } finally {
    await target.close();
    await double.stop();
  }
});

test('appends that follow a lost one wait for it, however long the file is read meanwhile', async () => {
  const double = await startEventStoreDouble();
  const log = openEventStoreLog(double.url, { ownsStream: () => true });
  // Together they are more than may be in flight.
  const streams = ['a', 'lost', 'b', 'c', 'd', 'e'];
  const data = JSON.stringify('x'.repeat(450_000));
  async function* slowly() {
    for (const stream of streams) {
      yield [
        { stream, expectedRevision: -1, events: [{ id: randomUUID(), type: 'T', metadata: '{}', data }] },
      ];
      if (stream === 'lost') await sleep(150);
    }
  }
  try {
    double.failAppend('dropped', { stream: 'lost' });
    assert.is(await storeInOrder(log, slowly), 'unsure');
    assert.equal(
      (await log.readAll(-1, 10)).map(({ stream }) => stream),
      streams,
    );
  } finally {
    await log.close();
    await double.stop();
  }
});

test('a flawed file stores nothing, and does not verify', async () => {
  const flawed = {
    'cut at a line': lines.slice(0, -1).join('\n'),
    'cut inside a line': text.slice(0, text.length / 2),
    'without its last event': lines.toSpliced(-2, 1).join('\n'),
    'with a changed figure': text.replace('600000.00', '600000.01'),
    'with a stray line': lines.toSpliced(5, 0, 'hello').join('\n'),
    'with events after its end': `${text}${lines.at(-2)}\n`,
  };
  const target = await openTestLedger();
  for (const [name, content] of Object.entries(flawed)) {
    assert.match(
      (await refusal(target.restoreFrom(fileOf(content)), 'VALIDATION_FAILED')).message,
      'is damaged',
    );
    assert.not.ok((await verifyExport(fileOf(content))).ok, name);
  }
  const newer = text.replace('"version":1', '"version":2');
  const endless = `${lines[0]}\n${'x'.repeat(3 << 20)}`;
  for (const path of [
    fileOf(''),
    fileOf('a,b\n'),
    fileOf(newer),
    fileOf(endless),
    tempFolder(),
    `${file}.missing`,
  ]) {
    await refusal(target.restoreFrom(path), 'VALIDATION_FAILED');
    await refusal(verifyExport(path), 'VALIDATION_FAILED');
  }
  assert.is(await target.parts.log.head(), undefined);
  await target.close();
});

test('a file that gained Windows line ends still verifies', async () => {
  assert.ok((await verifyExport(fileOf(text.replaceAll('\n', '\r\n')), { seal })).ok);
});

test("another ledger's log is refused, and left as it was", async () => {
  const other = await openTestLedger();
  await seedExample(other);
  const before = await eventsOf(other);
  await refusal(other.restoreFrom(file), 'STATE_CONFLICT');
  assert.equal(await eventsOf(other), before);
  await other.close();
});

test('an interrupted restore refuses every command and any other file, and resumes', async () => {
  const stopped = await stoppingAfter(12);
  assert.match((await refusal(stopped.restoreFrom(file), 'LEDGER_UNAVAILABLE')).message, 'disk full');
  await stopped.close();
  const target = await openTestLedger({ settings: stopped.env });
  const period = { from: '2026-01-01', to: '2026-12-31' };
  const commands = [
    () => target.verify(),
    () => target.seal(),
    () => target.events(),
    () => target.groups(),
    () => target.auditLog(),
    () => target.alerts(),
    () => target.failedRiskChecks(),
    () => target.confirmations({ date: '2026-03-02' }),
    () => target.parts.tables.customers(),
    () => target.report(period),
    () => target.replay('x'),
    () => target.exportTo(join(tempFolder(), 'x')),
    () => target.trade(EXAMPLE),
  ];
  for (const command of commands) await refusal(command(), 'LEDGER_UNAVAILABLE');
  assert.match(
    (await refusal(target.rebuild(), 'LEDGER_UNAVAILABLE')).message,
    /^A restore has not finished/,
  );
  await refusal(target.restoreFrom(exportOf((await eventsOf(source)).slice(0, -1))), 'STATE_CONFLICT');
  const { stored } = await target.restoreFrom(file);
  assert.ok(stored > 0 && stored < seal.events);
  assert.is(await exportedText(target), text);
  await target.close();
});

test('it resumes in the middle of a decision that was torn', async () => {
  const stopped = await stoppingAfter(1);
  await refusal(stopped.restoreFrom(file), 'LEDGER_UNAVAILABLE');
  const [mark] = await eventsOf(stopped);
  await stopped.close();
  const events = await eventsOf(source);
  const torn = events.findIndex(({ type }) => type === 'LotsDebited') + 1;
  const target = await ledgerOf([mark!, ...events.slice(0, torn)]);
  assert.is((await target.restoreFrom(file)).stored, seal.events - torn);
  assert.is(await exportedText(target), text);
  await target.close();
});

test('two restores at once leave one true history', async () => {
  const first = await openTestLedger();
  const second = await openTestLedger({ settings: first.env });
  await Promise.allSettled([first.restoreFrom(file), second.restoreFrom(file)]);
  assert.is(await exportedText(first), text);
  await Promise.all([first.close(), second.close()]);
});

test.run();
