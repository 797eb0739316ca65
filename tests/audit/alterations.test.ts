import { join } from 'node:path';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { verifyExport } from '../../src/features/audit/audit.js';
import { openTestLedger } from '../support/ledger.js';
import { busyLedger, seededRandom, type Random } from './busy-ledger.js';
import {
  copyOf,
  eventsOf,
  exportOf,
  figuresIn,
  ledgerOf,
  rehashed,
  seenFrom,
  withFigureChanged,
  type Event,
} from './forgery.js';

const busy = await busyLedger(5);
const events = await eventsOf(busy);
const seal = await busy.seal();
await busy.close();
const withFigures = events.filter((each) => figuresIn(each).length > 0);

/** Each gives the altered events, and the stream that it touched. */
const ALTERATIONS = {
  figure({ pick }: Random) {
    const event = pick(withFigures);
    return [
      events.with(events.indexOf(event), withFigureChanged(event, pick(figuresIn(event)))),
      event.stream,
    ];
  },
  removal({ pick }: Random) {
    const event = pick(events);
    return [events.filter((each) => each !== event), event.stream];
  },
  swap({ pick }: Random) {
    const one = pick(events);
    const other = pick(events.filter((each) => each.stream === one.stream && each !== one));
    return [events.map((each) => (each === one ? other : each === other ? one : each)), one.stream];
  },
} satisfies Record<string, (random: Random) => [Event[], string]>;

for (const [name, alter] of Object.entries(ALTERATIONS)) {
  test(`one ${name} is found and located, with the hashes left or recomputed`, async () => {
    const random = seededRandom(name.length);
    for (let round = 0; round < 25; round++) {
      const [altered, stream] = alter(random);
      for (const forged of [altered, rehashed(altered)]) {
        const { discrepancies } = await verifyExport(exportOf(forged), { seal });
        assert.ok(
          discrepancies.some((it) => it.stream === stream),
          `round ${round}`,
        );
      }
    }
  });

  test(`one ${name} in a live log is found`, async () => {
    const random = seededRandom(name.length + 100);
    for (let round = 0; round < 3; round++) {
      const [altered, stream] = alter(random);
      const ledger = await ledgerOf(altered);
      const { discrepancies } = await ledger.verify(name === 'removal' ? { seal } : {});
      await ledger.close();
      assert.ok(
        discrepancies.some((it) => it.stream === stream),
        `round ${round}`,
      );
    }
  });
}

test('any computed figure is found without a seal or tables, though the hashes were recomputed', async () => {
  const { pick } = seededRandom(7);
  const computed = withFigures.filter((event) => /^Lot|Completed$|^RiskAlert|^Order/.test(event.type));
  for (let round = 0; round < 100; round++) {
    const event = pick(computed);
    const altered = events.with(events.indexOf(event), withFigureChanged(event, pick(figuresIn(event))));
    const { discrepancies } = await verifyExport(exportOf(rehashed(seenFrom(event.stream, altered))));
    const { $correlationId } = JSON.parse(event.metadata);
    assert.ok(
      discrepancies.some((it) => it.group_id === $correlationId && it.check === 'decision'),
      `round ${round}`,
    );
  }
});

const TABLES = {
  core: 'core_trade core_share_lot core_holding core_convert_lot_detail core_product core_product_nav core_fee_rule core_customer',
  agent: 'risk_convert_detail risk_alert audit_log risk_group',
};

function alterRow(db: Database.Database, table: string, how: string, { pick }: Random) {
  const columns = db.pragma(`table_info(${table})`) as { name: string; type: string; pk: number }[];
  const keys = columns.filter(({ pk }) => pk > 0).map(({ name }) => name);
  const row = pick(db.prepare(`SELECT * FROM ${table}`).all() as Record<string, unknown>[]);
  const where = keys.map((key) => `"${key}" = @${key}`).join(' AND ');
  const other = (value: unknown) => (typeof value === 'number' ? value + 1000 : `${String(value)}1`);
  if (how === 'deleted') db.prepare(`DELETE FROM ${table} WHERE ${where}`).run(row);
  else if (how === 'added') {
    const values = columns.map(({ name, pk }) => (pk > 0 ? other(row[name]) : row[name]));
    db.prepare(`INSERT INTO ${table} VALUES (${values.map(() => '?').join()})`).run(values);
  } else {
    const { name } = pick(columns.filter(({ pk }) => pk === 0));
    db.prepare(`UPDATE ${table} SET "${name}" = @changed WHERE ${where}`).run({
      ...row,
      changed: other(row[name] ?? 1),
    });
  }
}

for (const how of ['changed', 'added', 'deleted']) {
  test(`a row ${how} in any table is found, with the command that mends it`, async () => {
    const random = seededRandom(how.length);
    const folder = copyOf(busy.env.LEDGER_DATA_DIR);
    for (const [file, tables] of Object.entries(TABLES)) {
      const db = new Database(join(folder, `${file}.db`));
      for (const table of tables.split(' ')) alterRow(db, table, how, random);
      db.close();
    }
    const ledger = await openTestLedger({ settings: { LEDGER_DATA_DIR: folder } });
    const { discrepancies } = await ledger.verify();
    await ledger.rebuild({ discardNewer: how === 'added' });
    const mended = await ledger.verify();
    await ledger.close();
    const tables = discrepancies.map(({ field }) => field.split('.')[0]);
    assert.equal(tables.sort(), Object.values(TABLES).join(' ').split(' ').sort());
    for (const { mend } of discrepancies)
      assert.match(mend, /^fund-ledger (replay \S+ --repair|rebuild \w+)$/);
    assert.ok(mended.ok);
  });
}

test.run();
