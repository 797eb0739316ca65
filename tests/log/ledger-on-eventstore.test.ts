import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { streamFrames } from '../../src/stores/log/read.js';
import { eventually } from '../support/eventually.js';
import { startEventStoreDouble, type EventStoreDouble } from '../support/eventstore/index.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { BOND, CUSTOMER, EXAMPLE, seedExample, STOCK } from '../support/seed.js';
import { collect } from './events.js';

const test = suite('The ledger on EventStoreDB (test double)');
const STREAM = `account-${CUSTOMER}`;
const KEYED = { ...EXAMPLE, client_request_id: 'k-1' };
const nodes: TestLedger[] = [];
let double: EventStoreDouble, ledger: TestLedger;

async function openNode() {
  nodes.push(await openTestLedger({ settings: { EVENTSTORE_URL: double.clusterUrl } }));
  return nodes.at(-1)!;
}

test.before.each(async () => {
  double = await startEventStoreDouble();
  ledger = await openNode();
  await seedExample(ledger);
});
test.after.each(async () => {
  await Promise.all(nodes.splice(0).map((node) => node.close()));
  await double.stop();
});

/** Leaves enough shares for a second one, so that only the key can stop a double. */
const small = (key: string, qty = '1000.00') => ({ ...EXAMPLE, qty, client_request_id: key });

/** The trades in the log, and the source fund's shares as a node with no cache sees them. */
async function assertTrades(count: number, sharesLeft: string) {
  const fresh = await openNode();
  const frames = await collect(streamFrames(fresh.parts.log, STREAM));
  const trades = frames.filter((frame) => frame.status === 'whole' && frame.groupId.startsWith('CNV-'));
  assert.is(trades.length, count);
  const { items } = await fresh.holdings(CUSTOMER);
  assert.is(items.find(({ product_id }) => product_id === BOND)?.qty ?? '0.00', sharesLeft);
  assert.equal((await ledger.holdings(CUSTOMER)).items, items);
  assert.is((await fresh.parts.tables.groups({ limit: 100 })).items.length, count);
}

test('the example converts 50,000 shares into 53456.95', async () => {
  await ledger.trade(KEYED);
  const { items } = await ledger.holdings(CUSTOMER);
  assert.is(items.find(({ product_id }) => product_id === STOCK)?.qty, '53456.95');
  await assertTrades(1, '0.00');
});

for (const fault of ['lost-reply', 'late-commit', 'torn', 'deposed', 'dropped', 'busy'] as const) {
  test(`${fault} ends in exactly one trade`, async () => {
    double.failAppend(fault);
    const result = await resultOf(ledger.trade(small('k-1')));
    assert.equal([result.status, double.counts.faults], ['completed', 1]);
    assert.equal(await (await openNode()).trade(small('k-1')), { result, replayed: true });
    await assertTrades(1, '49000.00');
  });
}

test('a torn append of several trades keeps the whole ones and makes the last again', async () => {
  double.failAppend('torn');
  const results = await Promise.all(['a', 'b', 'c'].map((key) => resultOf(ledger.trade(small(key)))));
  assert.ok(results.every(({ status }) => status === 'completed'));
  const frames = await collect(streamFrames(ledger.parts.log, STREAM));
  assert.equal(
    frames.slice(-4).map(({ status }) => status),
    ['whole', 'whole', 'void', 'whole'],
  );
  await assertTrades(3, '47000.00');
});

test('trading goes on when the leader is replaced, and when it dies', async () => {
  double.changeLeader();
  await resultOf(ledger.trade(small('a')));
  double.killNode(1);
  double.changeLeader();
  await resultOf(ledger.trade(small('b')));
  assert.is(double.counts.servedByFollower, 0);
  await assertTrades(2, '48000.00');
});

test('an outcome that stays unknown is "processing", and the retry finds the one trade', async () => {
  double.failAppend('held');
  const { result } = await ledger.trade(small('k-1'));
  assert.is(result.status, 'processing');
  assert.equal((await ledger.trade(small('k-1'))).result, result);
  await refusal(ledger.trade(small('another')), 'IDEMPOTENCY_UNAVAILABLE');
  double.releaseHeld();
  const retry = await ledger.trade(small('k-1'));
  assert.equal(
    [retry.result.status, retry.result.group_id, retry.replayed],
    ['completed', result.group_id, true],
  );
  await assertTrades(1, '49000.00');
});

test('a retry on another node overtakes the late commit, and there is still one trade', async () => {
  double.failAppend('held');
  assert.is((await ledger.trade(small('k-1'))).result.status, 'processing');
  const result = await resultOf((await openNode()).trade(small('k-1')));
  double.releaseHeld();
  assert.equal(await ledger.trade(small('k-1')), { result, replayed: true });
  await assertTrades(1, '49000.00');
});

test('with the log down the answer is 503 and nothing is stored, then or later', async () => {
  const stored = double.store.all.length;
  await double.down();
  await refusal(ledger.trade(KEYED), 'IDEMPOTENCY_UNAVAILABLE');
  await refusal(ledger.trade(EXAMPLE), 'LEDGER_UNAVAILABLE');
  await refusal((await openNode()).holdings(CUSTOMER), 'LEDGER_UNAVAILABLE');
  await double.up();
  await eventually(() => ledger.holdings(CUSTOMER));
  assert.is(double.store.all.length, stored);
  assert.is((await ledger.trade(KEYED)).replayed, false);
  await assertTrades(1, '0.00');
});

test('a refused append is 503, and leaves no trace in the cache', async () => {
  double.failAppend('access-denied');
  await refusal(ledger.trade(KEYED), 'IDEMPOTENCY_UNAVAILABLE');
  await assertTrades(0, '50000.00');
});

test('two nodes race 50 requests for shares that cover 25', async () => {
  const pair = [ledger, await openNode()];
  const outcomes: string[] = [];
  const client = async (id: number) => {
    for (let n = 0; n < 5; n++) {
      const answer = pair[id % 2]!.trade(small(`${id}-${n}`, '2000.00'));
      outcomes.push(
        await answer.then(
          ({ result }) => result.status,
          ({ code }) => code,
        ),
      );
    }
  };
  await Promise.all(Array.from({ length: 10 }, (_, id) => client(id)));
  assert.equal(outcomes.sort(), [...Array(25).fill('INSUFFICIENT_SHARES'), ...Array(25).fill('completed')]);
  await assertTrades(25, '0.00');
});

test('two nodes are sent the same keys while appends keep failing, and each key trades once', async () => {
  const pair = [ledger, await openNode()];
  for (let round = 0; round < 4; round++) {
    for (const fault of ['torn', 'lost-reply', 'late-commit', 'deposed', 'dropped'] as const) {
      double.failAppend(fault);
    }
  }
  for (let n = 0; n < 12; n++) {
    const [one, other] = await Promise.all(
      pair.map((node) => eventually(() => resultOf(node.trade(small(`k-${n}`))))),
    );
    assert.equal(one, other);
  }
  assert.is(double.counts.faults, 20);
  await assertTrades(12, '38000.00');
});

test.run();
