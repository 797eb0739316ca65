import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Knex } from 'knex';
import { coreConvertLotDetail, coreTrade } from '../../../../projections/core/tables.js';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Cell, Projection, Row, Table } from '../../../../projections/projection.js';
import { auditLog, riskGroup, riskOrder } from '../../../../projections/risk/tables.js';
import { HOUR_MS } from '../../../domain/dates.js';
import { tradeIdOf } from '../../../domain/ids.js';
import { accountStream } from '../../../domain/streams.js';
import { ownerOf } from '../../../ledger/groups.js';
import { readAccount, type RecordedDecision } from '../../../ledger/history.js';
import type { LedgerServices } from '../../../ledger/services.js';
import type { Abortable } from '../../../process/abortable.js';
import { withConnections } from '../sql/connections.js';
import { isDamage } from '../sql/damage.js';
import { whenUnlocked } from '../sql/database.js';
import { rowKeyOf } from '../sql/row-set.js';
import { differencesOf, type TableDifference } from './difference.js';
import { damageFrom } from './unreadable.js';

/** About a millisecond of a scan, which holds up the thread on SQLite. */
const TRADES_AT_ONCE = 4000;

/** No ledger made a trade this early, so an id that sorts before it is not one of ours. */
const FIRST_TRADE_ID = tradeIdOf('', Date.UTC(2020, 0), 0);

/** Rows by table, and then by key. */
type Found = Map<Table, Map<string, Row>>;

const rowsIn = (found: Found, table: Table): Row[] => [...(found.get(table)?.values() ?? [])];

/** The rows that name a group, and that no decision of its account gives. `first` is its first decision, if it has one. */
export async function strayRows(
  { settings, log, signal }: Pick<LedgerServices, 'settings' | 'log'> & Abortable,
  groupId: string,
  first?: Pick<RecordedDecision, 'revision' | 'at'>,
): Promise<TableDifference[]> {
  const found: Found = new Map();
  await withConnections(settings, async ({ reader }) => {
    for (const projection of PROJECTIONS) {
      await reader(projection.database)
        .then((db) => collect(db, projection, groupId, first?.at, found))
        // A lost table holds no stray row, and comparing the group's own rows reports it.
        .catch((error: unknown) => isDamage(error) || damageFrom(error, projection));
    }
  });
  // The log is read second, so it holds whatever the tables had from it.
  const isEmpty = (): boolean => [...found.values()].every(({ size }) => size === 0);
  if (isEmpty()) return [];
  for await (const decision of readAccount(log, ownerOf(groupId), first?.revision)) {
    signal?.throwIfAborted();
    // Another group matters only where it names this one, as the handling of an alert does.
    if (decision.groupId !== groupId && !decision.stored.some(({ data }) => data.includes(groupId))) continue;
    for (const { table, row } of PROJECTIONS.flatMap((each) => each.rowsOf({ ...decision, kind: 'account' })))
      found.get(table)?.delete(rowKeyOf(table, row));
    if (isEmpty()) return [];
  }
  return PROJECTIONS.flatMap((projection) =>
    projection.tables.flatMap((table) =>
      rowsIn(found, table).flatMap((row) => differencesOf(projection, table, undefined, row)),
    ),
  );
}

async function collect(
  db: Knex,
  { tables }: Projection,
  groupId: string,
  startedAt: string | undefined,
  found: Found,
): Promise<void> {
  const customerId = ownerOf(groupId);
  const foundIn = (table: Table, column: string): Cell[] =>
    rowsIn(found, table).map((row) => row[column] ?? null);
  for (const table of tables) {
    const column = ['group_id', 'convert_group_id'].find((name) => table.columns.includes(name));
    if (column === undefined) continue;
    const query = db<Row>(table.name).select<Row[]>(table.columns).where(column, groupId);
    // Each further condition leads to an index.
    if (table === coreConvertLotDetail) query.whereIn('trade_id', foundIn(coreTrade, 'trade_id'));
    else if (table === auditLog) query.where('stream', accountStream(customerId));
    else if (table !== coreTrade && !table.key.includes(column)) query.where('customer_id', customerId);
    if (table === riskOrder) query.whereIn('trade_date', foundIn(riskGroup, 'trade_date'));
    const rows =
      table === coreTrade ? await scanTrades(db, query, startedAt) : await whenUnlocked(() => query.clone());
    found.set(table, new Map(rows.map((row) => [rowKeyOf(table, row), row])));
  }
}

/**
 * An index on the group would cost every trade a page of its own, so a replay scans instead. Ids start with the
 * time, which spares it the trades from well before the group.
 */
async function scanTrades(
  db: Knex,
  query: Knex.QueryBuilder<Row, Row[]>,
  startedAt?: string,
): Promise<Row[]> {
  const since = startedAt === undefined ? '' : tradeIdOf('', Date.parse(startedAt) - HOUR_MS, 0);
  const start = since > FIRST_TRADE_ID ? since : FIRST_TRADE_ID;
  const rows: Row[] = await whenUnlocked(() => query.clone().where('trade_id', '<', FIRST_TRADE_ID));
  for (let from: string | undefined = start; from !== undefined; await letOthersRun()) {
    const next = db(coreTrade.name).where('trade_id', '>=', from).orderBy('trade_id').offset(TRADES_AT_ONCE);
    const end: { trade_id: string } | undefined = await whenUnlocked(() => next.clone().first('trade_id'));
    const page = query.clone().where('trade_id', '>=', from);
    if (end) page.where('trade_id', '<', end.trade_id);
    rows.push(...(await whenUnlocked(() => page.clone())));
    from = end?.trade_id;
  }
  return rows;
}
