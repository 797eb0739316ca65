import { withDatabase } from '../support/tables.js';
import { press, sees } from './acts.js';
import { browserTests } from './browser.js';

const test = browserTests('console: a log that lacks what the tables hold');

test('a rebuild is refused, and then saves the rows that it discards', async (open, { ledger }) => {
  await ledger.parts.tables.catchUp();
  await withDatabase(ledger.parts.settings, 'agent', async (db) =>
    db('audit_log').insert({ ...(await db('audit_log').first()), revision: 1_000_000 }),
  );
  const page = await open('operations');
  await press(page, 'Rebuild all');
  await sees(page, 'Nothing was rebuilt');
  await press(page, 'Discard newer rows and rebuild all');
  await sees(page, /are saved in .*discarded-.*\.jsonl/);
  await sees(page, 'Rebuilt core, reference, risk');
});

test('tables that have lost rows are not shown as current', async (open, { ledger }) => {
  await ledger.parts.tables.catchUp();
  await withDatabase(ledger.parts.settings, 'core', async (db) => db('core_customer').delete());
  await sees(await open('operations'), /Incomplete\s*core_customer has 0 of/);
});

test.run();
