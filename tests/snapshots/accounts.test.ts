import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import type { AccountState } from '../../src/domain/account/state.js';
import { UndoLog } from '../../src/domain/undo-log.js';
import { Snapshot } from '../../src/ledger/snapshots/snapshot.js';
import { openSqlite } from '../../src/stores/log/embedded/driver.js';
import { startEventStore } from '../support/eventstore/index.js';
import { openTestLedger, refusal, resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { convert, holdingOf, redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedFunds, STOCK } from '../support/seed.js';
import { countReads, fileOf, inFile } from './support.js';

const test = suite("an account's snapshot");
const STREAM = `account-${CUSTOMER}`;
const TRADES = 120;

const nodes: TestLedger[] = [];
/** A stopped ledger whose customer had 100,000 BOND, and has converted 10 of them `TRADES` times. */
let original: Pick<TestLedger, 'env'>;

const keyed = (number: number) => convert('10', { client_request_id: `key-${number}` });
const numbers = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => from + index);

async function open({ env }: { env: object }, options: Parameters<typeof openTestLedger>[0] = {}) {
  nodes.push(await openTestLedger({ settings: { ...env }, ...options }));
  return nodes.at(-1)!;
}

function copyOf({ env }: Pick<TestLedger, 'env'>) {
  const LEDGER_DATA_DIR = tempFolder();
  cpSync(env.LEDGER_DATA_DIR, LEDGER_DATA_DIR, { recursive: true });
  return { env: { ...env, LEDGER_DATA_DIR } };
}

async function trade(ledger: TestLedger, from: number, to: number) {
  for (let first = from; first < to; first += 10) {
    const answers = await Promise.all(
      numbers(first, Math.min(first + 10, to)).map((n) => ledger.trade(keyed(n))),
    );
    assert.not(answers.some(({ replayed }) => replayed));
  }
}

async function seeded(settings = {}) {
  const ledger = await open({ env: settings });
  await seedFunds(ledger);
  await seedCustomer(ledger, CUSTOMER, [[BOND, '100000', 400]]);
  await trade(ledger, 0, TRADES);
  return ledger;
}

/** Each key is known, and each trade took its shares once and made one lot, beside the opening one. */
async function assertEachOnce(ledger: TestLedger, trades = TRADES) {
  const repeats = await Promise.all(numbers(0, trades).map((number) => ledger.trade(keyed(number))));
  assert.ok(repeats.every(({ replayed }) => replayed));
  assert.is((await holdingOf(ledger))?.qty, `${100_000 - 10 * trades}.00`);
  assert.is((await ledger.lots(CUSTOMER, { limit: 500 })).items.length, 1 + trades);
}

async function eventsReadByNextTrade(folder: { env: object }, number = TRADES) {
  const node = await open(folder);
  const reads = countReads(node, STREAM);
  await trade(node, number, number + 1);
  return { node, events: reads.events };
}

test.before(async () => {
  const ledger = await seeded();
  await ledger.close();
  original = { env: ledger.env };
});
test.after.each(() => Promise.all(nodes.splice(0).map((node) => node.close())) as Promise<never>);

test('after a stop, a trade reads one event, and every old key is still known', async () => {
  const { node, events } = await eventsReadByNextTrade(copyOf(original));
  assert.is(events, 1);
  await assertEachOnce(node, TRADES + 1);
  await refusal(node.trade(redeem('1', { client_request_id: 'key-3' })), 'IDEMPOTENCY_KEY_REUSED');
  const { items, next } = await node.trades(CUSTOMER, { limit: 100 });
  const older = await node.trades(CUSTOMER, { cursor: next! });
  assert.equal(
    [...items, ...older.items].map(({ client_request_id }) => client_request_id).reverse(),
    numbers(0, TRADES + 1).map((number) => `key-${number}`),
  );
  assert.ok((await node.verify()).ok);
});

test('after a crash, it reads only the last few trades, and a running node holds no more than those', async () => {
  const running = await open(copyOf(original));
  await trade(running, TRADES, 2 * TRADES);
  const inMemory = await running.parts.core.inspect(CUSTOMER, (account) => {
    const { keys, portfolio } = account as AccountState;
    return Math.max(keys.revisions.recent?.size ?? 0, portfolio.positions.get(STOCK)!.lots.entriesInMemory);
  });
  assert.ok(inMemory < 60, `${inMemory} entries are in memory`);
  const { node, events } = await eventsReadByNextTrade(copyOf(running), 2 * TRADES);
  assert.ok(events <= 4 * 20, `${events} events were read`);
  await assertEachOnce(node, 2 * TRADES + 1);
});

const MISHAPS: Record<string, (folder: Pick<TestLedger, 'env'>) => unknown> = {
  'has lost its pages': (folder) => inFile(folder, 'DELETE FROM pages'),
  'has lost the keys from its pages': (folder) =>
    inFile(folder, `UPDATE pages SET body = '[]' WHERE body LIKE '[]%'`),
  'has another quantity': (folder) =>
    inFile(
      folder,
      `UPDATE snapshots SET body = replace(body, '98800.00', '99800.00') WHERE instr(body, '98800.00')`,
    ),
  'is in a file that is no database': (folder) => (writeFileSync(fileOf(folder), 'x'.repeat(9000)), 1),
  'has been deleted': (folder) => (rmSync(fileOf(folder)), 1),
};

for (const [mishap, bringAbout] of Object.entries(MISHAPS)) {
  test(`one that ${mishap} changes no answer, and is made again`, async () => {
    const folder = copyOf(original);
    assert.ok(bringAbout(folder));
    const node = await open(folder);
    await assertEachOnce(node);
    await node.close();
    assert.is((await eventsReadByNextTrade(folder)).events, 1);
  });
}

test('a page that is lost under the risk rules is not recorded as a failed check', async () => {
  const folder = copyOf(original);
  inFile(folder, `DELETE FROM pages WHERE instr(body, 'remain_qty')`);
  const lotsSeen: number[] = [];
  const node = await open(folder, {
    riskRules: ({ portfolio }) => (lotsSeen.push([...portfolio.positions.get(STOCK)!.lots].length), []),
  });
  const { group_id } = await resultOf(node.trade(keyed(TRADES)));
  assert.is((await node.groupEvents(group_id)).at(-1)?.type, 'ConvertCompleted');
  assert.equal(lotsSeen, [TRADES]);
});

test('an old one is caught up, and one that is ahead of its log or of another history is passed over', async () => {
  const [ahead, other] = [await open(copyOf(original)), await open(copyOf(original))];
  await trade(ahead, TRADES, TRADES + 20);
  await trade(other, 1000, 1030);
  await Promise.all([ahead.close(), other.close()]);

  const [older, diverged] = [copyOf(original), copyOf(other)];
  for (const folder of [older, diverged]) cpSync(fileOf(ahead), fileOf(folder));
  await assertEachOnce(await open(older));
  const node = await open(diverged);
  await trade(node, TRADES, TRADES + 1);
  assert.ok((await node.trade(keyed(1000))).replayed);

  cpSync(fileOf(original), fileOf(ahead));
  await assertEachOnce(await open(ahead), TRADES + 20);
});

test('two nodes on one folder take turns on the account, and neither spoils the snapshot for the other', async () => {
  const folder = copyOf(original);
  const pair = [await open(folder), await open(folder)];
  for (let turn = 0; turn < 12; turn++)
    await trade(pair[turn % 2]!, TRADES + 7 * turn, TRADES + 7 * turn + 7);
  for (const node of pair) await assertEachOnce(node, TRADES + 84);
  await Promise.all(pair.map((node) => node.close()));
  const { node, events } = await eventsReadByNextTrade(folder, TRADES + 84);
  await assertEachOnce(node, TRADES + 85);
  assert.ok(events <= 4 * 20, `${events} events were read`);
  assert.is(node.parts.snapshots?.lostPages, 0);
});

test('trading goes on while the file is locked, or cannot be made', async () => {
  const [locked, blocked] = [copyOf(original), copyOf(original)];
  const holder = openSqlite(fileOf(locked)).exec('BEGIN IMMEDIATE');
  rmSync(fileOf(blocked));
  mkdirSync(fileOf(blocked));
  const warnings: string[] = [];
  const logger = { info() {}, error() {}, warn: (_: object, message: string) => void warnings.push(message) };
  for (const folder of [locked, blocked]) {
    const node = await open(folder, { logger });
    await trade(node, TRADES, TRADES + 40);
    await assertEachOnce(node, TRADES + 40);
  }
  holder.close();
  assert.equal(warnings, ['snapshots failed']);
});

test('only its owner can read it, and a ledger of short accounts has none', async () => {
  const node = await open(copyOf(original));
  await holdingOf(node);
  const files = readdirSync(node.env.LEDGER_DATA_DIR).filter((name) => name.startsWith('snapshots.db'));
  assert.equal(
    files.map((name) => statSync(join(node.env.LEDGER_DATA_DIR, name)).mode & 0o777),
    [0o600, 0o600, 0o600],
  );
  const short = await open({ env: {} });
  await seedFunds(short);
  await seedCustomer(short, CUSTOMER, [[BOND, '1000', 400]]);
  await trade(short, 0, 3);
  await short.close();
  assert.not(existsSync(fileOf(short)));
});

test('verify finds one that has a good checksum and the wrong content', async () => {
  const node = await open(copyOf(original));
  const snapshot = new Snapshot<AccountState>(node.parts.snapshots!, STREAM);
  const { state, head } = snapshot.load()!;
  const [key] = state.keys.revisions.keys();
  state.keys.revisions.delete(key!, UndoLog.NONE);
  assert.ok(snapshot.save({ state, head }));
  const { ok, discrepancies } = await node.verify();
  assert.equal(
    [ok, discrepancies.map(({ check, customer_id, field }) => [check, customer_id, field])],
    [false, [['snapshot', CUSTOMER, `keys.revisions.${key}`]]],
  );
});

test('verify finds damage behind it, and from then on it hides none', async () => {
  const folder = copyOf(original);
  const log = openSqlite(join(folder.env.LEDGER_DATA_DIR, 'events.db'));
  log.prepare(`UPDATE runs SET events = replace(events, '"key-5"', '"key-X"')`).run();
  log.close();
  const node = await open(folder);
  const checks = (await node.verify()).discrepancies.map(({ check }) => check);
  assert.equal([checks.includes('chain'), checks.includes('snapshot')], [true, false]);
  await refusal(node.trade(keyed(TRADES)), 'STREAM_UNREADABLE');
  await node.close();
  rmSync(join(folder.env.LEDGER_DATA_DIR, 'damaged'), { recursive: true });
  await refusal((await open(folder)).trade(keyed(TRADES)), 'STREAM_UNREADABLE');
});

test('on EventStoreDB each node has its own, and catches up with what the others wrote', async () => {
  const server = await startEventStore();
  try {
    const first = await seeded({ EVENTSTORE_URL: server.url });
    await first.close();
    const second = await open({ env: { EVENTSTORE_URL: server.url } });
    await trade(second, TRADES, TRADES + 2);
    const { node, events } = await eventsReadByNextTrade(first, TRADES + 2);
    assert.ok(events >= 9 && events <= 4 * 4, `${events} events were read`);
    await assertEachOnce(node, TRADES + 3);
  } finally {
    await Promise.all(nodes.splice(0).map((node) => node.close()));
    await server.stop();
  }
});

test.run();
