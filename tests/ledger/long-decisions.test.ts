import { join } from 'node:path';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import type { AppendOutcome, EventLog } from '../../src/stores/log/event-log.js';
import { streamFrames } from '../../src/stores/log/read.js';
import { eventsOf, exportOf, rehashed, withText } from '../audit/forgery.js';
import { collect } from '../log/events.js';
import { assertHas } from '../support/assert-has.js';
import { startEventStore } from '../support/eventstore/index.js';
import { eventually } from '../support/eventually.js';
import { CALLER, openTestLedger, refusal, resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { BOND, daysAgo, seedCalendar, seedCustomer, seedFund } from '../support/seed.js';
import { printed } from '../support/sheet.js';

// MANY has 6,500 lots of one share, free of fees. Selling one forces the rest out, which takes two appends.
const LOTS = 6500;
const STREAM = 'account-MANY';
const SALE = {
  customer_id: 'MANY',
  trade_type: 'redeem',
  product_id: BOND,
  qty: '1',
  client_request_id: 'all',
} as const;
const UNKNOWN = { status: 'unknown', cause: 'no reply' } as const;

const server = await startEventStore();
const opened: TestLedger[] = [];
let prefixes = 0;

async function open(options: Parameters<typeof openTestLedger>[0]) {
  opened.push(await openTestLedger(options));
  return opened.at(-1)!;
}

const onEventStore = () => ({ EVENTSTORE_URL: server.url, EVENTSTORE_STREAM_PREFIX: `long${prefixes++}.` });

async function seeded(settings = {}) {
  const ledger = await open({ settings });
  await seedFund(ledger, BOND, { nav: '2', min_hold_qty: `${LOTS}.00`, min_hold_action: 'force_redeem' });
  await seedCalendar(ledger);
  await seedCustomer(ledger, 'MANY');
  const lot = { qty: '1.00', cost_amount: '1.00', confirmed_at: daysAgo(ledger, 1000) };
  const lots = Array.from({ length: LOTS }, (_, index) => ({ ...lot, lot_id: `L${index + 1}` }));
  const opening = { product_id: BOND, source: 'lots', lots } as const;
  await ledger.parts.core.execute('MANY', { type: 'LoadOpeningLots', opening }, CALLER);
  return ledger;
}

type Send = () => Promise<AppendOutcome>;

/** A second node, whose appends to MANY pass through `intercept`, counted from 1. */
function nodeOf(ledger: TestLedger, intercept: (count: number, send: Send) => Promise<AppendOutcome>) {
  const { log } = ledger.parts;
  let count = 0;
  const append: EventLog['append'] = (...call) =>
    call[0] === STREAM ? intercept(++count, () => log.append(...call)) : log.append(...call);
  return open({
    settings: ledger.env,
    log: { ...log, append, close: async () => {} },
    sleep: () => new Promise((resolve) => setTimeout(resolve, 1)),
  });
}

const ids = (events: readonly { id: string }[]) => events.map(({ id }) => id);
const sharesOf = async (ledger: TestLedger) => (await ledger.holdings('MANY')).items[0]?.qty ?? '0.00';

/** What became of each attempt at the sale. */
async function attemptsIn({ parts }: TestLedger) {
  const frames = await collect(streamFrames(parts.log, STREAM));
  return frames.filter(({ stored }) => stored[0]?.type === 'RedeemRequested').map(({ status }) => status);
}

async function assertVerifies(ledger: TestLedger, trades: number) {
  assertHas(await ledger.verify(), { discrepancies: [], trades });
}

const test = suite('a decision of several appends');
test.after.each(async () => {
  for (const ledger of opened.splice(0).reverse()) await ledger.close();
});
test.after(() => server.stop());

for (const [name, here, there] of [
  ['the embedded log', () => ({}), onEventStore],
  ['EventStoreDB', onEventStore, () => ({})],
] as const) {
  test(`on ${name}, it is whole to every reader, although they ran and others wrote between its parts`, async () => {
    const ledger = await seeded(here());
    let cursor: string | undefined;
    const node = await nodeOf(ledger, async (count, send) => {
      if (count !== 2) return send();
      await ledger.parts.tables.catchUp();
      await seedCustomer(ledger, 'OTHER');
      await assertVerifies(ledger, 0);
      assert.is(await sharesOf(ledger), '6500.00');
      cursor = (await ledger.events({ limit: 1000 })).cursor ?? undefined;
      return send();
    });
    const result = await resultOf(node.trade(SALE));
    const groupId = result.group_id;
    assertHas(result.forced_redeem!, { qty: '6499.00', net_amount: '12998.00' });
    assert.equal(await ledger.trade(SALE), { result, replayed: true });
    assert.equal([await sharesOf(ledger), await attemptsIn(ledger)], ['0.00', ['whole']]);

    const events = await ledger.groupEvents(groupId);
    assert.equal(
      events.slice(0, 10).map(({ type, data }) => `${type} ${(data as { lots?: [] }).lots?.length ?? 0}`),
      [
        'RedeemRequested 0',
        'LotsDebited 1',
        ...Array(6).fill('LotsListed 1000'),
        'LotsDebited 499',
        'RedeemCompleted 0',
      ],
    );
    assert.equal(ids((await ledger.events({ cursor, limit: 1 })).items), ids(events));
    const replay = await ledger.replay(groupId);
    assertHas(replay, { differences: [], recomputed: result });
    assert.match(printed(replay).text, /LotsListed[^]*\bL5000\b/);
    await assertVerifies(ledger, 1);

    const { file, seal } = await ledger.exportTo(join(tempFolder(), 'ledger.jsonl'));
    assertHas(await verifyExport(file, { seal }), { discrepancies: [], notes: [], trades: 1 });
    const copy = await open({ settings: there() });
    await copy.restoreFrom(file);
    assert.equal([await copy.seal(), await copy.group(groupId)], [seal, result]);
    await copy.rebuild();
    const rows = [{ customer_id: 'MANY', product_id: BOND, qty: '0' }];
    assertHas(await copy.reconcile(rows), { ok: true });
    await assertVerifies(copy, 1);
  });

  test(`on ${name}, a write to the account between its parts makes it void, and it is made again`, async () => {
    const ledger = await seeded(here());
    const adjustment = {
      adjustment_id: 'A1',
      product_id: BOND,
      distributor_id: 'direct',
      qty: '-2.00',
      date: '2026-03-02',
      reason: 'A gift',
    };
    const node = await nodeOf(ledger, async (count, send) => {
      if (count === 2) await ledger.parts.core.execute('MANY', { type: 'AdjustShares', adjustment }, CALLER);
      return send();
    });
    assert.is((await resultOf(node.trade(SALE))).forced_redeem?.qty, '6497.00');
    assert.equal([await sharesOf(ledger), await attemptsIn(ledger)], ['0.00', ['void', 'whole']]);
    await assertVerifies(ledger, 1);
  });
}

test('a writer that stops between the parts leaves nothing in effect, in the log or in its copy', async () => {
  const ledger = await seeded();
  const node = await nodeOf(ledger, async (count, send) =>
    count === 1 ? send() : { status: 'refused', cause: 'killed' },
  );
  await refusal(node.trade(SALE), 'IDEMPOTENCY_UNAVAILABLE');
  assert.equal([await sharesOf(node), await sharesOf(ledger)], ['6500.00', '6500.00']);
  assertHas(await ledger.status({ wait: true }), { ok: true });
  await seedCustomer(ledger, 'OTHER');
  const copy = await open({});
  await copy.restoreFrom((await ledger.exportTo(join(tempFolder(), 'ledger.jsonl'))).file);
  await copy.trade(SALE);
  assert.equal([await sharesOf(copy), await attemptsIn(copy)], ['0.00', ['void', 'whole']]);
});

test('an unknown fate is a refusal for the first part, and is followed up for the last', async () => {
  const ledger = await seeded();
  let isSilent = (count: number) => count > 0;
  const node = await nodeOf(ledger, async (count, send) => {
    const outcome = await send();
    return isSilent(count) ? UNKNOWN : outcome;
  });
  await refusal(node.trade(SALE), 'IDEMPOTENCY_UNAVAILABLE');
  assert.is(await sharesOf(ledger), '6500.00');
  // The first part was sent four times. The fifth append conflicts with it, and the sixth begins again.
  isSilent = (count) => count > 6;
  assert.is((await node.trade(SALE)).result.status, 'processing');
  isSilent = () => false;
  await eventually(async () => assert.is((await node.trade(SALE)).replayed, true));
  assert.equal([await sharesOf(node), await attemptsIn(ledger)], ['0.00', ['void', 'whole']]);
});

test('two nodes that make it at once store it once, and verify checks the lots that are listed', async () => {
  const ledger = await seeded();
  const node = await nodeOf(ledger, async (count, send) => {
    if (count === 2) assert.is((await ledger.trade(SALE)).replayed, false);
    return send();
  });
  assert.is((await node.trade(SALE)).replayed, true);
  assert.equal(await attemptsIn(ledger), ['void', 'whole']);

  const events = await eventsOf(ledger);
  const retry = events.findLastIndex(({ type }) => type === 'RedeemRequested');
  const altered = withText(events.slice(retry), 'LotsListed', '"hold_days":1000', '"hold_days":999');
  const { discrepancies } = await verifyExport(exportOf(rehashed([...events.slice(0, retry), ...altered])));
  assertHas(discrepancies[0]!, { field: 'LotsDebited.lots[0].hold_days' });
});

test.run();
