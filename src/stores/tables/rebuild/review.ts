import type { Knex } from 'knex';
import type { Projection } from '../../../../projections/projection.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { RESTORE_STREAM } from '../../../domain/streams.js';
import { DELETED, positionOf } from '../../log/witness.js';
import { AT_START, type Checkpoint } from '../runner/checkpoint.js';
import { readStanding } from '../runner/progress.js';
import { isDamage } from '../sql/damage.js';
import { codeOf, whenUnlocked } from '../sql/database.js';
import { listRows, refuseToDrop, saveRows, type Discarded, type FoundRows } from './discarded.js';
import { lostByReplacing } from './newer-rows.js';
import type { Shadow, Snapshot } from './shadow-tables.js';

export interface Review {
  /** Where the live tables stood when they were compared. */
  readonly checkpoints: ReadonlyMap<Projection, Checkpoint | undefined>;
  readonly discarded: Discarded | null;
}

interface ReviewOptions {
  readonly discardNewer: boolean;
  /** Where rows are saved. */
  readonly folder: string;
}

/** What a checkpoint shows of the log: that it holds all that the tables applied, that it does not, or neither. */
type Evidence = 'whole' | 'lost' | 'unproven';

/**
 * Compares the live tables with the rebuilt ones before they are replaced. Every row that would go is saved first,
 * and rows of lost events stop the rebuild unless it is told to discard them.
 */
export async function reviewLive(
  log: EventLog,
  shadows: readonly Shadow[],
  catchUp: () => Promise<void>,
  { discardNewer, folder }: ReviewOptions,
): Promise<Review> {
  const checkpoints = new Map<Projection, Checkpoint | undefined>();
  const pairs: { shadow: Shadow; live: Snapshot }[] = [];

  async function* found(isLoss: boolean): AsyncGenerator<FoundRows> {
    for (const { shadow, live } of pairs) {
      const rebuilt = await shadow.db.transaction();
      try {
        for (const projection of shadow.projections) {
          const { damaged } = (await readStanding(rebuilt, projection)).progress;
          const evidence = await evidenceOf(log, checkpoints.get(projection));
          // The live tables may have applied what came after the damage, when it was still sound.
          const isLogWhole = evidence === 'whole' && damaged.length === 0;
          const by = isLoss || evidence === 'lost' ? 'cells' : 'key';
          for (const table of projection.tables) {
            // The audit log lists decisions, so a row that is left over there tells of one that is lost.
            const provesLoss = !isLogWhole || table.writes === 'insert-only';
            for await (const { rows, areOwnColumns } of lostByReplacing(live.db, rebuilt, table, by))
              yield { table, rows, provesLoss: provesLoss || areOwnColumns };
          }
        }
      } finally {
        await rebuilt.rollback();
      }
    }
  }

  try {
    for (const shadow of shadows) {
      const live = await shadow.snapshotLive();
      if (!live) continue;
      pairs.push({ shadow, live });
      for (const each of shadow.projections) checkpoints.set(each, await checkpointIn(live.db, each));
    }
    // The snapshots come first, so that the rebuilt tables have all that the log gave to the live ones.
    await catchUp();
    const [strays, isLoss] = await listRows(found(false));
    // Lost events also changed rows that the rebuilt tables have.
    const [newer] = isLoss ? await listRows(found(true)) : [strays];
    if (isLoss && !discardNewer) throw refuseToDrop(newer);
    const discarded = newer.rows > 0 ? { file: await saveRows(folder, found(isLoss)), ...newer } : null;
    return { checkpoints, discarded };
  } finally {
    await Promise.allSettled(pairs.map(({ live }) => live.close()));
  }
}

/** Nothing if the projection has applied no event, or its checkpoint is lost. */
export async function checkpointIn(db: Knex, projection: Projection): Promise<Checkpoint | undefined> {
  try {
    const row = db(projection.checkpointTable).where({ id: 1 }).whereNot({ position: LOG_START });
    return await whenUnlocked(() => row.clone().first<Checkpoint | undefined>(Object.keys(AT_START)));
  } catch (error) {
    if (isDamage(error) || codeOf(error) === 'ER_TABLE_NOT_LOCKED') return undefined;
    throw error;
  }
}

async function evidenceOf(log: EventLog, checkpoint: Checkpoint | undefined): Promise<Evidence> {
  if (!checkpoint) return 'unproven';
  const position = await positionOf(log, checkpoint);
  if (position !== undefined) return position === DELETED ? 'unproven' : 'whole';
  // Exports leave the marks of a restore out.
  return checkpoint.stream === RESTORE_STREAM ? 'unproven' : 'lost';
}
