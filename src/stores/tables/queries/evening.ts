import type { Knex } from 'knex';
import { risk } from '../../../../projections/risk/risk.js';
import { riskCorrection, riskSignOff } from '../../../../projections/risk/sign-offs.js';
import { PENDING_ORDERS, PLACED_ORDERS } from '../../../../projections/tallies.js';
import type { SignedStep } from '../../../domain/catalog/events.js';
import type { Instant, IsoDate } from '../../../domain/dates.js';
import { snapshotConfig } from '../sql/database.js';
import { currentProgress, differenceIn, misleading, rowsIn } from '../tallies/whole-set.js';
import type { StuckTransfer } from './items.js';
import { stuckTransfers } from './open-work.js';

/** Pending orders that are alike in their days, their funds and their distributor. */
export interface PendingCount {
  readonly trade_date: IsoDate;
  readonly confirm_date: IsoDate;
  readonly from_product_id: string | null;
  readonly to_product_id: string | null;
  readonly distributor_id: string;
  readonly orders: number;
}

export interface OrderCount {
  readonly distributor_id: string;
  readonly status: string;
  readonly orders: number;
  /** Those of them that an earlier day left, and that so came in no file. */
  readonly deferred: number;
}

export interface OrderCounts {
  readonly pending: readonly PendingCount[];
  readonly ofDay: readonly OrderCount[];
  readonly stuckTransfers: StuckTransfer[];
}

export interface SignOffItem {
  readonly step: SignedStep;
  readonly distributor_id: string;
  readonly revision: number;
  readonly at: Instant;
  readonly actor: string;
  readonly note: string | null;
}

/** A fund whose NAV stream has corrections from one revision until another that nobody has closed. */
export interface OpenCorrectionItem {
  readonly product_id: string;
  readonly from_revision: number;
  readonly next_revision: number;
  readonly at: Instant;
  readonly actor: string;
}

/** Reads the pending orders and one day's, and nothing older. It rejects if a pending order's row is lost. */
export function orderCounts(db: Knex, trade_date: IsoDate, now: number): Promise<OrderCounts> {
  const countBy = (rows: Knex.QueryBuilder, ...columns: string[]): Knex.QueryBuilder =>
    rows.select(columns).count({ orders: '*' }).groupBy(columns);
  return db.transaction(async (trx) => {
    const expected = (await currentProgress(trx, risk)).sums[PENDING_ORDERS.name]?.count ?? 0;
    const alike = ['trade_date', 'confirm_date', 'from_product_id', 'to_product_id', 'distributor_id'];
    const pending = (await countBy(rowsIn(trx, PENDING_ORDERS), ...alike)) as PendingCount[];
    const found = pending.reduce((total, { orders }) => total + orders, 0);
    if (found !== expected) throw misleading(risk, differenceIn(PENDING_ORDERS, {}, found, expected));
    const placed = rowsIn(trx, PLACED_ORDERS, { trade_date }).count({ deferred: 'deferred_from' });
    const ofDay = (await countBy(placed, 'distributor_id', 'status')) as OrderCount[];
    return { pending, ofDay, stuckTransfers: await stuckTransfers(trx, now) };
  }, snapshotConfig(db));
}

export async function signOffs(db: Knex, date: IsoDate): Promise<SignOffItem[]> {
  return db(riskSignOff.name)
    .where({ date, status: 'signed' })
    .select<SignOffItem[]>('step', 'distributor_id', 'revision', 'at', 'actor', 'note');
}

export async function openCorrections(db: Knex): Promise<OpenCorrectionItem[]> {
  type Stored = Omit<OpenCorrectionItem, 'from_revision'> & { readonly event: string };
  const rows = await db(riskCorrection.name).orderBy('product_id').select<Stored[]>(riskCorrection.columns);
  const closed = new Map(
    rows.filter(({ event }) => event === 'CorrectionClosed').map((it) => [it.product_id, it.next_revision]),
  );
  return rows
    .filter(({ event }) => event === 'NavCorrected')
    .map(({ event, ...row }) => ({ ...row, from_revision: closed.get(row.product_id) ?? 0 }))
    .filter(({ from_revision, next_revision }) => from_revision < next_revision);
}
