import { randomUUID } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { Row, Table } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import { durably } from '../../../process/durably.js';
import { say } from './wording.js';

const LISTED_GROUPS = 20;

/** Live rows that the log does not give. `provesLoss`: they come of events that it lacks, and are no mere strays. */
export interface FoundRows {
  readonly table: Table;
  readonly rows: readonly Row[];
  readonly provesLoss: boolean;
}

export interface NewerRows {
  readonly rows: number;
  /** How many of them each table holds. */
  readonly tables: Record<string, number>;
  /** The first 20 groups that they belong to. */
  readonly groups: string[];
}

export interface Discarded extends NewerRows {
  /** Holds every one of them, as a line of JSON with `table` and `row`. */
  readonly file: string;
}

export async function listRows(found: AsyncIterable<FoundRows>): Promise<[NewerRows, provesLoss: boolean]> {
  const tables: Record<string, number> = {};
  const groups = new Set<string>();
  let [count, isLoss] = [0, false];
  for await (const { table, rows, provesLoss } of found) {
    count += rows.length;
    tables[table.name] = (tables[table.name] ?? 0) + rows.length;
    isLoss ||= provesLoss;
    for (const row of rows) {
      const group = row.group_id ?? row.convert_group_id;
      if (group && groups.size < LISTED_GROUPS) groups.add(String(group));
    }
  }
  return [{ rows: count, tables, groups: [...groups] }, isLoss];
}

export function refuseToDrop(newer: NewerRows): LedgerError {
  const tables = Object.entries(newer.tables).map(([name, rows]) => say.rowsIn({ rows, table: name }));
  const ofGroups = newer.groups.length === LISTED_GROUPS ? say.ofGroupsSuchAs : say.ofGroups;
  const groups = newer.groups.length > 0 ? ofGroups({ groups: newer.groups }) : null;
  return new LedgerError('STATE_CONFLICT', say.newerRows({ tables, groups }), { newer });
}

/** Gives the file's name once all of it is on disk. */
export async function saveRows(folder: string, found: AsyncIterable<FoundRows>): Promise<string> {
  const day = new Date().toISOString().slice(0, 10);
  const file = resolve(folder, `discarded-${day}-${randomUUID().slice(0, 8)}.jsonl`);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await durably(file, 'wx', async (handle) => {
      for await (const { table, rows } of found)
        await handle.writeFile(rows.map((row) => `${JSON.stringify({ table: table.name, row })}\n`).join(''));
    });
    await durably(dirname(file), 'r', () => Promise.resolve());
    return file;
  } catch (error) {
    await rm(file, { force: true }).catch(() => undefined);
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const message = say.cannotSave({ cause: error.message });
    throw new LedgerError('STATE_CONFLICT', message, {}, { cause: error });
  }
}
