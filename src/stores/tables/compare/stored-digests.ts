import { randomBytes } from 'node:crypto';
import { setImmediate as yieldToTimers } from 'node:timers/promises';
import type { Knex } from 'knex';
import { core } from '../../../../projections/core/core.js';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Projection } from '../../../../projections/projection.js';
import { addPending } from '../../../domain/views/pending-orders.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { LOG_START } from '../../log/event-log.js';
import { verifiedStanding, type Standing } from '../runner/progress.js';
import { isDamage } from '../sql/damage.js';
import { postingSum, sumInRow } from '../tallies/posting-sums.js';
import { aboutTable, type TableDifference } from './difference.js';
import {
  addRowDigest,
  addSumDigest,
  addSumRow,
  hashOf,
  noDigests,
  type Digests,
  type DigestTerms,
} from './digests.js';
import { rowFrom } from './packed-rows.js';
import { createReadViews, holdTables } from './read-views.js';
import { pagesOf, textsOf } from './table-pages.js';

export interface QuickComparison {
  /** If not, `compareTables` says which rows differ, or why they cannot be read. */
  readonly rowsAgree: boolean;
  /** The differences in the sums, which `compareTables` does not look at. Nothing if they could not be read. */
  readonly sums: TableDifference[] | undefined;
}

/** The tables as they stood when this was opened, each projection at its own checkpoint. */
export interface StoredDigests {
  readonly terms: DigestTerms;
  /** Reads every row, and closes the tables. Gives what compares them with the parts of the log's digests. */
  read(signal: AbortSignal): Promise<(expected: readonly Digests[]) => QuickComparison>;
}

export async function openStoredDigests({
  settings,
  log,
}: Pick<LedgerServices, 'settings' | 'log'>): Promise<StoredDigests> {
  const views = createReadViews(settings);
  const terms: DigestTerms = {
    secret: randomBytes(12).toString('base64'),
    positions: {},
    summedThrough: LOG_START,
  };
  const opened = new Map<Projection, { db: Knex; standing: Standing }>();
  for (const projection of PROJECTIONS) {
    try {
      const db = await views.of(projection.database);
      await holdTables(db, projection);
      const standing = await verifiedStanding(log, db, projection);
      opened.set(projection, { db, standing });
      terms.positions[projection.name] = standing.checkpoint.position;
      if (projection.sumTable) terms.summedThrough = standing.progress.position;
    } catch {
      // The rows then count as not agreeing.
    }
  }

  async function read(signal: AbortSignal): ReturnType<StoredDigests['read']> {
    const stored = noDigests();
    const ofCore = opened.get(core);
    const hasSums = ofCore !== undefined && (await addSums(stored, terms, ofCore.db, ofCore.standing));
    let isWhole = opened.size === PROJECTIONS.length;
    try {
      for (const [{ tables }, { db }] of opened) {
        for (const table of tables) {
          for await (const page of textsOf(db, table)) {
            for (const text of page) addRowDigest(stored, table.name, hashOf(terms.secret, text));
            await yieldToTimers(undefined, { signal });
          }
        }
      }
    } catch {
      isWhole = false;
    }
    return (parts) => {
      const expected = joined(parts);
      return {
        rowsAgree: isWhole && differing(stored.rows, expected.rows).length === 0,
        sums: hasSums ? differencesInSums(stored, expected) : undefined,
      };
    };
  }

  return { terms, read: (signal) => read(signal).finally(() => views.close()) };
}

/** False if the store has stopped answering. A lost table has no sums, and so differs. */
async function addSums(
  stored: Digests,
  { secret }: DigestTerms,
  db: Knex,
  { progress }: Standing,
): Promise<boolean> {
  // The first batch clears whatever an earlier count left.
  if (progress.position === LOG_START) return true;
  stored.pending = progress.pending;
  try {
    for await (const page of pagesOf(db, postingSum)) {
      for (const row of page.map((cells) => rowFrom(postingSum, cells)))
        addSumRow(stored, secret, { key: row, sum: sumInRow(row) });
      await yieldToTimers();
    }
    return true;
  } catch (error) {
    return isDamage(error);
  }
}

function joined(parts: readonly Digests[]): Digests {
  const whole = noDigests();
  for (const { rows, sums, pending } of parts) {
    for (const [table, digest] of rows) addRowDigest(whole, table, digest);
    for (const [productId, digest] of sums) addSumDigest(whole, productId, digest);
    addPending(whole.pending, pending);
  }
  return whole;
}

/** Nothing and zero are the same digest. */
function differing<Digest>(a: ReadonlyMap<string, Digest>, b: ReadonlyMap<string, Digest>): string[] {
  return [...new Set([...a.keys(), ...b.keys()])]
    .filter((key) => (a.get(key) || 0) !== (b.get(key) || 0))
    .sort();
}

function differencesInSums(stored: Digests, expected: Digests): TableDifference[] {
  const byDate = ({ pending }: Digests): Map<string, number> => new Map(Object.entries(pending));
  return [
    ...differing(stored.sums, expected.sums).map((product_id) => ({
      ...aboutTable(core, postingSum.name, 'different'),
      key: { product_id },
    })),
    ...differing(byDate(stored), byDate(expected)).map((date) => ({
      ...aboutTable(core, core.checkpointTable, 'different', stored.pending[date] ?? 0),
      key: { date },
      column: 'progress.pending',
      expected: expected.pending[date] ?? 0,
    })),
  ];
}
