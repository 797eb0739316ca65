import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/audit/audit.js';
import { openTestLedger, type TestLedger } from '../support/ledger.js';
import { EXAMPLE } from '../support/seed.js';
import { copyOf } from './forgery.js';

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

test.run();
