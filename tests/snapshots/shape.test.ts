import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { lotList } from '../../src/domain/account/lots.js';
import { Decimal, ONE } from '../../src/domain/decimal.js';
import { LongList } from '../../src/domain/long-list.js';
import { LongMap } from '../../src/domain/long-map.js';
import { UndoLog } from '../../src/domain/undo-log.js';
import { checksumOf } from '../../src/ledger/snapshots/pages.js';
import { saveState } from '../../src/ledger/snapshots/saved-state.js';
import { SHAPE } from '../../src/ledger/snapshots/shape.js';
import { Aggregate } from '../../src/ledger/write-path/aggregate.js';
import { accountModel } from '../../src/ledger/write-path/models.js';
import { busyLedger } from '../audit/busy-ledger.js';
import { CALLER, openTestLedger, type TestLedger } from '../support/ledger.js';
import { seedMovements } from '../support/movements.js';
import { BOND } from '../support/seed.js';
import { tinyPages } from './support.js';

/** Adds the path and the type of every field in a value. */
function addFields(fields: Set<string>, path: string, value: any) {
  if (value === undefined || value === null) return void fields.add(path);
  if (typeof value !== 'object' || value instanceof Decimal)
    return void fields.add(`${path}: ${typeof value}`);
  const kind = [Array, Set, Map, LongList, LongMap].findIndex((each) => value instanceof each);
  if (kind < 0)
    return Object.entries(value).forEach(([name, each]) => addFields(fields, `${path}.${name}`, each));
  fields.add(`${path}[${kind}]`);
  for (const each of value.values?.() ?? value) addFields(fields, `${path}[${kind}]`, each);
}

async function addLedger(fields: Set<string>, ledger: TestLedger, customers: string[]) {
  const { core, log } = ledger.parts;
  addFields(fields, 'catalog', await core.catalog());
  addFields(fields, 'navs', await core.inspectNavs(BOND, (history) => history));
  for (const customerId of customers) {
    const account = new Aggregate(accountModel, customerId);
    // Some fields are filled only for a while, such as those of a pending order.
    while (await account.catchUp(log, account.head.revision + 2)) addFields(fields, 'account', account.state);
  }
  await ledger.close();
}

function savedSample() {
  const pages = tinyPages();
  const [keys, lots] = [new LongMap<object>(), lotList()];
  for (let number = 10; number < 60; number++) {
    keys.set(`key-${number}`, Array(number % 25).fill(number), UndoLog.NONE);
    lots.put(
      { lot_id: `L${number}`, confirmed_at: '2025-01-01', qty: '1.00', remain_qty: '1.00' },
      UndoLog.NONE,
    );
  }
  const others = [ONE, 1n, -Infinity, undefined, new Map([[1, keys]]), new Set([1])];
  return saveState({ keys, lots, others }, pages) + pages.digest();
}

test('a change of what snapshots hold, or of how they are written, drops the old ones', async () => {
  const fields = new Set<string>();
  await addLedger(fields, await busyLedger(1, 0), ['CUST-1', 'CUST-2', 'CUST-3', 'CUST-LOW']);
  const ledger = await openTestLedger();
  await seedMovements(ledger);
  await ledger.parts.core.execute('ann', { type: 'LinkTradingAccount', customer_id: 'bob' }, CALLER);
  await addLedger(fields, ledger, ['ann', 'bob', 'cy', 'dee']);
  assert.ok(fields.size > 200, `only ${fields.size} fields were seen`);

  const shape = checksumOf([...fields].sort().join('\n') + savedSample());
  assert.is(
    SHAPE,
    shape,
    `The shape has changed. In src/ledger/snapshots/shape.ts, set SHAPE to '${shape}'.`,
  );
});

test.run();
