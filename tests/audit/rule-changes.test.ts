import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { RULES_VERSION } from '../../src/domain/rules-version.js';
import { verifyExport } from '../../src/features/audit/audit.js';
import { CALLER, openTestLedger, resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, redeem, subscribe } from '../support/scenario.js';
import { BOND, seedFund, seedNav } from '../support/seed.js';
import { alteredProduct, type Edit, type Product } from './altered-product.js';
import { busyLedger } from './busy-ledger.js';
import { copyOf, eventsOf, exportOf, ledgerOf, rehashed, type Event } from './forgery.js';

// These tests make the changes that a later release might, as docs/development.md says to make them.

const VERSIONS = 'src/domain/rules-version.ts';
const SETTLE = 'src/domain/kinds/trade/settle.ts';
const CHANNEL = "$& channel: z.enum(['counter', 'online']).default('counter'),";

const EVERY_MESSAGE_REWORDED: Edit[] = [
  [
    'src/messages/render.ts',
    'return wording ? fill(wording, params, voice)',
    "return wording ? 'Sorry. ' + fill(wording, params, voice).toUpperCase()",
  ],
  ['src/domain/explanation.ts', ', explanation };', ", explanation: { key: 'new.key', params: {} } };"],
];

const REQUESTS_GAIN_A_FIELD: Edit[] = [
  ['src/domain/kinds/trade/requests.ts', 'const parties = {', CHANNEL],
  ['src/domain/kinds/adjustment/events.ts', 'adjustmentSchema = z.strictObject({', CHANNEL],
  ['src/domain/kinds/freeze/events.ts', 'freezeSchema = z.strictObject({', CHANNEL],
];

const SHARES_CUT_UNDER_A_NEW_VERSION: Edit[] = [
  [VERSIONS, `RULES_VERSION = ${RULES_VERSION};`, `RULES_VERSION = ${RULES_VERSION + 1};`],
  [VERSIONS, 'CHANGED_IN = {', `$& sharesAreAlwaysCut: ${RULES_VERSION + 1},`],
  [SETTLE, 'export function settle(', "import { follows } from '../../rules-version.js';\n$&"],
  [SETTLE, 'fund.terms.share_rounding', "follows(deal.rulesVersion, 'sharesAreAlwaysCut') ? 'down' : $&"],
];

const SHARES_CUT_WITHOUT_A_VERSION: Edit[] = [[SETTLE, 'fund.terms.share_rounding', "'down'"]];

const today: Product = { openTestLedger, verifyExport };
const later = await alteredProduct([
  ...EVERY_MESSAGE_REWORDED,
  ...REQUESTS_GAIN_A_FIELD,
  ...SHARES_CUT_UNDER_A_NEW_VERSION,
]);

const releases = [fixture('0.1.0'), fixture('0.2.0'), await thisRelease()];

function fixture(name: string) {
  const folder = fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url));
  const seal = JSON.parse(readFileSync(join(folder, 'seal.json'), 'utf8'));
  return { name, file: join(folder, 'ledger.jsonl'), data: join(folder, 'data'), seal };
}

/** The history that the fixtures hold, as today's rules decide it. */
async function thisRelease() {
  const ledger = await busyLedger(0, 4);
  const file = join(tempFolder(), 'ledger.jsonl');
  const { seal } = await ledger.exportTo(file);
  await ledger.close();
  return { name: 'this release', file, data: ledger.env.LEDGER_DATA_DIR, seal };
}

/** Opens a data folder on the day after those histories end. */
async function using<Value>(product: Product, folder: string, work: (ledger: TestLedger) => Promise<Value>) {
  const ledger = await product.openTestLedger({ settings: { LEDGER_DATA_DIR: folder } });
  ledger.clock.set('2026-03-12T10:00:00');
  try {
    return await work(ledger);
  } finally {
    await ledger.close();
  }
}

/** Each product has a `LedgerError` class of its own. */
const errorOf = (call: Promise<unknown>) =>
  call.then(
    () => undefined,
    (error) => error,
  );

const CUST_1 = { customer_id: 'CUST-1' };

// At this fund's NAV of 2 and with no fee, 100.01 buys 50.005 shares: 50.01 when rounded, and 50.00 when cut.
const addFund = (ledger: TestLedger) => seedFund(ledger, 'TWO', { nav: '2', subscribe_fee_rate: '0.0000' });
const PURCHASE = subscribe('100.01', { ...CUST_1, product_id: 'TWO' });

// Requests that those histories hold.
const LARGE = convert('600000', { ...CUST_1, client_request_id: 'large' });
const FAILED = redeem('0.01', { customer_id: 'CUST-2', client_request_id: 'failed' });
const FREEZE = { product_id: BOND, qty: '500', reason: 'Court order', client_request_id: 'case-7' };
const ADJUSTMENT = {
  adjustment_id: 'A12.34',
  product_id: BOND,
  distributor_id: 'direct',
  qty: '12.34',
  date: '2026-03-02',
  reason: 'Dividend',
};

const adjust = (ledger: TestLedger, rest: object) =>
  ledger.parts.core.execute(
    'CUST-3',
    { type: 'AdjustShares', adjustment: { ...ADJUSTMENT, ...rest } },
    CALLER,
  );

for (const { name, file, data, seal } of releases) {
  test(`the later release verifies the export and the data folder of ${name}`, async () => {
    assertHas(await later.verifyExport(file, { seal }), { discrepancies: [], events: seal.events });
    await using(later, copyOf(data), async (ledger) => {
      assertHas(await ledger.verify({ seal }), { discrepancies: [], notes: [] });
    });
  });

  test(`it answers the keys of ${name} from history, as requests with the new field's default`, async () => {
    // Today such an order fails only if it may not be deferred.
    const failed = name === 'this release' ? { ...FAILED, on_large_redemption: 'cancel' } : FAILED;
    const before = await using(today, copyOf(data), (ledger) =>
      Promise.all([ledger.trade(LARGE), ledger.placeOrder(failed)]),
    );
    assertHas(before[1].result, { message: 'The trade comes to less than 0.01 share. Trade more.' });
    await using(later, copyOf(data), async (ledger) => {
      const after = [await ledger.trade(LARGE), await ledger.placeOrder(failed)];
      assert.equal(
        after,
        before.map(({ result }) => ({ result, replayed: true })),
      );
      assertHas(await ledger.freeze('CUST-2', FREEZE), {
        frozen_at: '2026-03-02T02:00:00.000Z',
        channel: 'counter',
      });
      await adjust(ledger, { channel: 'counter' });

      const online = { channel: 'online' };
      assertHas(await errorOf(ledger.trade({ ...LARGE, ...online })), { code: 'IDEMPOTENCY_KEY_REUSED' });
      assertHas(await errorOf(ledger.freeze('CUST-2', { ...FREEZE, ...online })), {
        code: 'IDEMPOTENCY_KEY_REUSED',
      });
      assertHas(await errorOf(adjust(ledger, online)), { code: 'STATE_CONFLICT' });
      assert.is((await eventsOf(ledger)).length, seal.events);
    });
  });

  test(`its own decisions on the history of ${name} are really different, and verify`, async () => {
    await using(later, copyOf(data), async (ledger) => {
      await addFund(ledger);
      const { group_id, in_qty } = await resultOf(ledger.trade(PURCHASE));
      assert.is(in_qty, '50.00');
      const [requested] = await ledger.groupEvents(group_id);
      assertHas((requested!.data as any).request, { channel: 'counter' });
      assertHas(requested!.metadata, { rules_version: RULES_VERSION + 1 });
      assert.match((await errorOf(ledger.trade(redeem('1')))).message, /^Sorry\. THERE IS NO CUSTOMER/);
      assertHas(await ledger.release('CUST-3', 'FRZ-1'), { channel: 'counter' });
      assertHas(await ledger.verify({ seal }), { discrepancies: [], notes: [] });
    });
  });
}

test('an order that is placed before the upgrade is confirmed after it, by the new rules', async () => {
  const folder = copyOf(releases[1]!.data);
  const { group_id } = await using(today, folder, async (ledger) => {
    await addFund(ledger);
    return resultOf(ledger.placeOrder(PURCHASE));
  });
  await using(later, folder, async (ledger) => {
    ledger.clock.set('2026-03-12T20:00:00');
    await seedNav(ledger, 'TWO', '2026-03-12', '2');
    await ledger.confirm({ date: '2026-03-12' });
    assertHas(await ledger.group(group_id), { status: 'completed', in_qty: '50.00' });
    assert.equal((await ledger.replay(group_id)).differences, []);
    assert.equal((await ledger.verify()).discrepancies, []);
  });
});

test('the same change of rounding without a new version fails every history', async () => {
  const careless = await alteredProduct(SHARES_CUT_WITHOUT_A_VERSION);
  for (const { name, file } of releases) {
    const { discrepancies } = await careless.verifyExport(file);
    assert.ok(
      discrepancies.some(({ field }) => field === 'LotCredited.qty'),
      name,
    );
  }
});

const RULES_FIELD = `"rules_version":${RULES_VERSION},`;
const CLAIMS = { 'the old version': RULES_FIELD, 'no version': '' };

const forkFolder = copyOf(releases[1]!.data);
const beforeFork = await using(today, forkFolder, (ledger) => addFund(ledger).then(() => eventsOf(ledger)));
const added = (product: Product, work: (ledger: TestLedger) => Promise<unknown>) =>
  using(product, copyOf(forkFolder), async (ledger) => {
    await work(ledger);
    return (await eventsOf(ledger)).slice(beforeFork.length);
  });
const purchased = await added(today, (ledger) => ledger.trade(PURCHASE));
const renamings: Record<string, Event[]> = {};
for (const id of ['CUST-1', 'CUST-2'])
  renamings[id] = await added(later, (ledger) => ledger.putCustomer(id, { name: 'Renamed' }));

/** A history, and two ways for it to go on: a purchase by today's rules, and a renaming by the later release. */
function fork(renamed: string, claim: string) {
  const claiming = (events: Event[]) =>
    events.map((event) => ({ ...event, metadata: event.metadata.replace(RULES_FIELD, claim) }));
  return { history: claiming(beforeFork), purchase: claiming(purchased), renaming: renamings[renamed]! };
}

const ROUNDED_THE_OLD_WAY = {
  check: 'decision',
  customer_id: 'CUST-1',
  recorded: '50.01',
  expected: '50.00',
};
const sharesIn = (found: readonly { field: string }[]) =>
  found.find(({ field }) => field === 'LotCredited.qty');

for (const [what, claim] of Object.entries(CLAIMS)) {
  test(`once any account has reached the new version, old rounding that names ${what} is caught`, async () => {
    for (const renamed of ['CUST-1', 'CUST-2']) {
      const { history, purchase, renaming } = fork(renamed, claim);
      const found = async (events: Event[]) =>
        (await later.verifyExport(exportOf(rehashed(events)))).discrepancies;
      // The very same events are honest if they come before the upgrade.
      assert.equal(await found([...history, ...purchase, ...renaming]), []);
      assertHas(sharesIn(await found([...history, ...renaming, ...purchase])), ROUNDED_THE_OLD_WAY);
    }
  });
}

test('a ledger that holds such a forgery finds it, in a verification and in a replay of its group', async () => {
  const { history, purchase, renaming } = fork('CUST-1', RULES_FIELD);
  const forged = await ledgerOf(rehashed([...history, ...renaming, ...purchase]));
  await forged.close();
  await using(later, forged.env.LEDGER_DATA_DIR, async (ledger) => {
    const groupId = JSON.parse(purchase[0]!.metadata).$correlationId;
    assertHas(sharesIn((await ledger.verify()).discrepancies), ROUNDED_THE_OLD_WAY);
    assertHas(sharesIn((await ledger.replay(groupId)).differences), ROUNDED_THE_OLD_WAY);
  });
});

test.run();
