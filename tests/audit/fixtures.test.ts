import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { openTestLedger, type TestLedger } from '../support/ledger.js';
import { EXAMPLE } from '../support/seed.js';
import { copyOf, exportOf, rehashed, withText, type Event } from './forgery.js';

const FIXTURES = fileURLToPath(new URL('../fixtures', import.meta.url));
const versions = readdirSync(FIXTURES).filter((name) => /^\d+\.\d+\.\d+$/.test(name));

test('there is a fixture', () => assert.ok(versions.includes('0.1.0')));

for (const version of versions) {
  const file = join(FIXTURES, version, 'ledger.jsonl');
  const seal = JSON.parse(readFileSync(join(FIXTURES, version, 'seal.json'), 'utf8'));

  async function checkUsable(ledger: TestLedger) {
    ledger.clock.set('2026-03-12T10:00:00');
    const trade = { ...EXAMPLE, customer_id: 'CUST-1' };
    const known = await ledger.trade({ ...trade, qty: '600000', client_request_id: 'large' });
    const fresh = await ledger.trade({ ...trade, qty: '10' });
    const { discrepancies, notes } = await ledger.verify({ seal });
    await ledger.close();
    assert.equal([known.replayed, fresh.result.status, discrepancies, notes], [true, 'completed', [], []]);
  }

  test(`the export of ${version} verifies and restores`, async () => {
    const { discrepancies, events } = await verifyExport(file, { seal });
    assert.equal([discrepancies, events], [[], seal.events]);
    const ledger = await openTestLedger();
    await ledger.restoreFrom(file);
    await checkUsable(ledger);
  });

  test(`the data folder of ${version} opens, trades and verifies`, async () => {
    const LEDGER_DATA_DIR = copyOf(join(FIXTURES, version, 'data'));
    await checkUsable(await openTestLedger({ settings: { LEDGER_DATA_DIR } }));
  });
}

for (const name of ['repair-repeats-daily-hit', 'repair-of-order-before-probing']) {
  test(`what 0.1.0 decided differently still verifies: ${name}`, async () => {
    assert.equal((await verifyExport(join(FIXTURES, '0.1.0', `${name}.jsonl`))).discrepancies, []);
  });
}

test('a repeated once-a-day hit is a discrepancy unless 0.1.0 would have raised just that', async () => {
  const lines = readFileSync(join(FIXTURES, '0.1.0', 'repair-repeats-daily-hit.jsonl'), 'utf8')
    .trim()
    .split('\n');
  const events = lines.slice(1, -1).map((line): Event => {
    const { metadata, data, ...rest } = JSON.parse(line);
    return { ...rest, metadata: JSON.stringify(metadata), data: JSON.stringify(data) };
  });
  const verifies = async (history: Event[]) => (await verifyExport(exportOf(rehashed(history)))).ok;
  const hit = '"RISK-002","observed":"600000.0';
  const withoutNextDay = events.filter(
    ({ stream, type, metadata }) =>
      stream !== 'account-C' || type === 'RiskAlertRaised' || !metadata.includes('"at":"2026-03-03'),
  );
  assert.ok(await verifies(events));
  assert.not.ok(await verifies(withText(events, 'RiskAlertRaised', `${hit}0`, `${hit}1`)));
  assert.not.ok(await verifies(withoutNextDay));

  // Once the log has reached version 2, in any stream, naming version 1 earns no allowance.
  const underVersion2 = (event: Event) => ({
    ...event,
    metadata: event.metadata.replace(',"index"', ',"rules_version":2,"index"'),
  });
  const opening = { ...events.find(({ type }) => type === 'CustomerRegistered')!, stream: 'account-NEW' };
  assert.ok(await verifies([...events, underVersion2(opening)]));
  assert.not.ok(await verifies(events.toSpliced(-1, 0, underVersion2(opening))));
  assert.not.ok(await verifies(events.with(-1, underVersion2(events.at(-1)!))));
});

test.run();
