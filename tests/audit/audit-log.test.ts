import { cpSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { convert, onBothEngines } from '../operations/support.js';
import { refusal, resultOf, tempFolder } from '../support/ledger.js';
import { assertHas } from '../support/scenario.js';
import { BOND, CUSTOMER, EXAMPLE, seedExample, seedFund, STOCK } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { dumpTables } from '../support/tables.js';

const test = onBothEngines('the audit log', await findMysql());

/** Oldest first. */
async function entriesOf(ledger, decision, filter = {}) {
  const { items } = await ledger.auditLog({ ...filter, limit: 1000 });
  return items.filter((entry) => decision.test(entry.decision)).reverse();
}

const soundness = async (ledger, options?) => (await ledger.verify(options)).discrepancies;

test('it says who opened an account, renamed it and lifted a block, from what and to what', async (open) => {
  const { ledger } = await open();
  await seedExample(ledger);
  const assessed = (risk_level) => ({ risk_level, risk_expires_at: '2027-01-01' });
  const buy = { customer_id: 'C', trade_type: 'subscribe', product_id: STOCK, amount: '100' };
  await ledger.putCustomer('C', { name: '张三', ...assessed('C1') }, { actor: 'clerk' });
  await refusal(ledger.trade(buy), 'SUITABILITY_BLOCKED');
  await ledger.putCustomer('C', assessed('C5'), { actor: 'trader' });
  await resultOf(ledger.trade(buy));
  await ledger.putCustomer('C', { name: '李四' }, { actor: 'clerk' });
  await ledger.putCustomer('C', { name: '李四' }, { actor: 'nobody' });

  const entries = await entriesOf(ledger, /^(account|customer)_/, { customer_id: 'C' });
  assert.equal(
    entries.map(({ actor, decision, detail }) => [actor, decision, detail.changes ?? detail]),
    [
      [
        'clerk',
        'account_opened',
        { name: '张三', ...assessed('C1'), assessed_at: null, holder_type: 'individual' },
      ],
      ['trader', 'customer_updated', { risk_level: { from: 'C1', to: 'C5' } }],
      ['clerk', 'customer_updated', { name: { from: '张三', to: '李四' } }],
    ],
  );
  assert.equal((await ledger.auditLog({ customer_id: 'C', limit: 1 })).items, [entries.at(-1)]);
});

test.on(
  'SQLite',
  "it records opening lots, and changes to a fund's terms, fees, NAVs and watch list",
  async (open) => {
    const { ledger } = await open();
    await seedExample(ledger);
    ledger.clock.advance(1000);
    await seedFund(ledger, BOND, { risk_level: 'R1', nav: null, fees: null });
    await ledger.importFile({ kind: 'watchlist', content: [{ entry_id: 'W1', name: 'Ivan Listed' }] });
    const last = async (decision) => (await entriesOf(ledger, decision)).at(-1).detail;
    assertHas(await last(/^product_terms_set/), { product_id: BOND, risk_level: 'R1' });
    assert.equal(await last(/^opening_lots_loaded/), { product_id: BOND, lots: 1, holding_qty: '50000.00' });
    assert.equal(await last(/^navs_recorded/), {
      product_id: BOND,
      navs: 1,
      from: '2026-03-01',
      to: '2026-03-01',
    });
    assert.is((await last(/^redemption_fees_set/)).tiers.length, 5);
    assertHas(await last(/^calendar_set/), { year: 2027, closures: ['2027-01-01'] });
    assert.equal(await last(/^watchlist_updated/), { active: ['W1'], inactive: [] });
  },
);

test('it records a repair that mends something, and a rebuild, and loses neither to a rebuild', async (open) => {
  const { ledger, sql, catchUp } = await open();
  await seedExample(ledger);
  const group_id = await convert(ledger, '100.00');
  const seal = await ledger.seal();
  await catchUp();
  await sql("UPDATE risk_group SET out_qty = '999.00'");
  await ledger.repair(group_id, { actor: 'mender', traceId: 'trace-r' });
  await ledger.repair(group_id, { actor: 'nobody' });

  const [repair, ...others] = await entriesOf(ledger, /repaired/);
  assert.equal(others, []);
  assertHas(repair, { actor: 'mender', trace_id: 'trace-r', customer_id: CUSTOMER, group_id });
  assertHas(repair.detail, { risk_check_run: false, mended_count: 1 });
  assertHas(repair.detail.mended[0], {
    table: 'risk_group',
    column: 'out_qty',
    from: '999.00',
    to: '100.00',
  });
  for (const filter of [{ customer_id: CUSTOMER }, { group_id }, { customer_id: CUSTOMER, group_id }])
    assert.equal(await entriesOf(ledger, /repaired/, filter), [repair]);
  assert.equal(await entriesOf(ledger, /repaired/, { customer_id: 'OTHER' }), []);
  assert.is((await ledger.replay(group_id)).ok, true);

  await ledger.rebuild({}, { actor: 'builder' });
  const [same, rebuild] = await entriesOf(ledger, /repaired|rebuilt/);
  assert.equal(same, repair);
  assertHas(rebuild, { actor: 'builder', customer_id: null });
  assertHas(rebuild.detail, { projections: ['core', 'reference', 'risk'], discarded: null });
  assert.equal(await soundness(ledger, { seal }), []);
});

test('a restore is recorded once, leaves the copy equal to its source, and travels with later exports', async (open) => {
  const [source, copy, third] = [await open(), await open(), await open()].map(({ ledger }) => ledger);
  const [first, again, later] = ['first', 'again', 'later'].map((name) =>
    join(tempFolder(), `${name}.jsonl`),
  );
  await seedExample(source);
  await source.rebuild({ name: 'core' }, { actor: 'builder' });
  const { seal } = await source.exportTo(first);

  // The rebuild of an empty log must leave it empty.
  await copy.rebuild();
  await copy.restoreFrom(first, {}, { actor: 'restorer' });
  await copy.restoreFrom(first, {}, { actor: 'nobody' });
  const operations = (ledger) => entriesOf(ledger, /rebuilt|restored/);
  const [rebuilt, restored, ...others] = await operations(copy);
  assert.equal([rebuilt.actor, restored.actor, others], ['builder', 'restorer', []]);
  assert.equal(restored.detail, { export_id: seal.digest, events: seal.events, file_name: 'first.jsonl' });
  await copy.exportTo(again);
  assert.equal(readFileSync(again), readFileSync(first));
  assert.equal(await copy.seal(), seal);
  assert.is((await copy.events()).cursor, (await source.events()).cursor);
  assert.equal(await copy.verify({ seal }), await source.verify({ seal }));

  await resultOf(copy.trade(EXAMPLE));
  await copy.exportTo(later);
  assert.equal((await verifyExport(later, { seal })).discrepancies, []);
  await third.restoreFrom(later, {}, { actor: 'mover' });
  assert.equal(
    (await operations(third)).map(({ actor }) => actor),
    ['builder', 'restorer', 'mover'],
  );
  assert.equal(await soundness(third, { seal: await copy.seal() }), []);
});

test('it says what a rebuild discarded', async (open) => {
  const lost = await open();
  await seedExample(lost.ledger);
  await lost.catchUp();
  const held = await dumpTables(lost.ledger.parts.settings);
  const LEDGER_DATA_DIR = tempFolder();
  await lost.ledger.close();
  if (!lost.mysql)
    for (const name of ['core', 'agent']) cpSync(lost.file(name), join(LEDGER_DATA_DIR, `${name}.db`));
  const { ledger } = await open({ settings: { ...lost.settings, LEDGER_DATA_DIR } });
  const { discarded } = await ledger.rebuild({ discardNewer: true }, { actor: 'builder' });
  const { items } = await ledger.auditLog();
  assert.equal(
    items.map(({ actor, decision, detail }) => [actor, decision, detail.discarded]),
    [
      [
        'builder',
        'tables_rebuilt',
        { file: basename(discarded.file), rows: Object.values(held).flat().length },
      ],
    ],
  );
});

test.run();
