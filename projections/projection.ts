import type { LedgerDecision } from '../src/domain/recognise.js';

/** As both engines give it back: decimals, dates and instants are text, and a flag is 0 or 1. */
export type Cell = string | number | null;
export type Row<Column extends string = string> = Readonly<Record<Column, Cell>>;

export interface Table<Column extends string = string> {
  readonly name: string;
  readonly key: readonly Column[];
  /** All of them, the key's first. */
  readonly columns: readonly Column[];
  /**
   * `latest`: a later decision may replace a row. `once`: none does.
   * `insert-only`: none does, and the account that writes the table may not update it either.
   */
  readonly writes: 'latest' | 'once' | 'insert-only';
}

export interface TableRow {
  readonly table: Table;
  readonly row: Row;
}

/**
 * A set of rows that some run must have all of. The runner keeps its count and digest from the decisions alone,
 * so a table that has lost or gained one of them disagrees.
 */
export interface Tally {
  readonly name: string;
  readonly table: Table;
  /** The index that finds the rows, unless the key does. */
  readonly index?: string;
  readonly where?: Row;
  /** Rows with this value have left the set. */
  readonly except?: Row;
  /** Columns, a date first, by whose values the set is kept as many subsets. */
  readonly by?: readonly string[];
  /** What the digest covers. These never change while the row is in the set. */
  readonly columns: readonly string[];
  /** 1 if writing this row puts it into the set, and -1 if that takes it out. */
  readonly changeBy: (row: Row, decision: LedgerDecision) => -1 | 0 | 1;
}

export type ProjectionName = 'core' | 'reference' | 'risk';

export const DATABASES = ['core', 'agent'] as const;
export type DatabaseName = (typeof DATABASES)[number];

export interface Projection {
  readonly name: ProjectionName;
  readonly database: DatabaseName;
  readonly checkpointTable: string;
  /** Holds the sums of the tallies that have subsets. */
  readonly tallyTable?: string;
  /** Holds the sums of each fund's postings by date. */
  readonly sumTable?: string;
  readonly tables: readonly Table[];
  readonly tallies: readonly Tally[];
  /**
   * One entry for each release that changed a tally, or the rows that earlier events give: the tables of those
   * rows. The runner then goes over the log again and rewrites them in place, so no row's key may change.
   */
  readonly changes: readonly (readonly Table[])[];
  /** Whole rows, from the decision alone. Of two with one key, the later holds. */
  readonly rowsOf: (decision: LedgerDecision) => TableRow[];
}

/** The tables in which the runner keeps its own records of a projection. */
export function recordTablesOf({ checkpointTable, tallyTable, sumTable }: Projection): string[] {
  return [checkpointTable, tallyTable, sumTable].filter((name) => name !== undefined);
}

export function defineTable<const Key extends string, const Other extends string>(
  name: string,
  writes: Table['writes'],
  key: readonly Key[],
  others: readonly Other[],
): Table<Key | Other> {
  return { name, writes, key, columns: [...key, ...others] };
}

export function rowOf<Column extends string>(table: Table<Column>, row: Row<NoInfer<Column>>): TableRow {
  return { table, row };
}

export function flag(value: boolean): 0 | 1 {
  return value ? 1 : 0;
}

/** Events spell a rate with 4 to 6 places. Tables always have 6, as MySQL would print it. */
export function sixPlaces(rate: string): string {
  return rate.padEnd('0.000000'.length, '0');
}
