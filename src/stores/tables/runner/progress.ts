import type { Knex } from 'knex';
import { z } from 'zod';
import type { Projection } from '../../../../projections/projection.js';
import { LedgerError } from '../../../domain/errors.js';
import { messageSchema } from '../../../domain/issues.js';
import { verbatim } from '../../../messages/failure.js';
import { LOG_START, type EventLog } from '../../log/event-log.js';
import { codeOf, whenUnlocked } from '../sql/database.js';
import { say } from '../wording.js';
import { AT_START, isInLog, type Checkpoint } from './checkpoint.js';

const DUPLICATE_KEY = /^(ER_DUP_ENTRY|SQLITE_CONSTRAINT_PRIMARYKEY)$/;

/** The list is stored with every batch. */
export const MAX_FOREIGN_STREAMS = 20;

const text = z.string();
const key = z.record(text, z.union([text, z.number(), z.null()]));

const progressSchema = z.object({
  /** How many of the projection's `changes` the code that wrote this knew. */
  version: z.int(),
  /** The position of the checkpoint that this was stored with. */
  checkpoint: z.int(),
  /** Of the last event read. It is before the checkpoint while older tables are brought up to date. */
  position: z.int(),
  /** The tables whose rows are written again on the way to the checkpoint. */
  rewriting: z.array(text),
  /** The last event read, if it was passed over and so lies beyond the checkpoint, and the position before it. */
  passed: z.object({ id: text, after: z.int() }).optional(),
  /** Nothing of such a stream is applied from that revision on. */
  damaged: z.array(
    z.object({
      stream: text,
      revision: z.int(),
      problem: messageSchema.or(text.transform(verbatim)),
      position: z.int(),
    }),
  ),
  /** The first few streams in which another application has written. */
  foreign: z.array(text),
  /** By tally. */
  sums: z.record(text, z.object({ count: z.int(), digest: z.int() })),
  /** How many postings have been added up, and how many orders are pending by trade date. */
  postings: z.int(),
  pending: z.record(text, z.int()),
  /** By table: how many rows were written, and the keys of the first and the last. */
  written: z.record(text, z.object({ count: z.int(), first: key, last: key })),
});

/** What a projection has learnt from the log besides its rows. It is stored as JSON, in the checkpoint's row. */
export type Progress = z.output<typeof progressSchema>;

/** A projection's one row in its checkpoint table. */
export interface Standing {
  readonly checkpoint: Checkpoint;
  readonly progress: Progress;
  /** Why the last attempt to write a batch failed, in whichever process. */
  readonly failure: string | null;
  /** The progress as it is stored. Undefined if there is no row. */
  readonly stored: string | null | undefined;
}

type StoredRow = Checkpoint & { progress?: string | null; failure?: string | null };

export async function readStanding(db: Knex, projection: Projection): Promise<Standing> {
  const columns = [...Object.keys(AT_START), 'progress', 'failure'];
  const row = await whenUnlocked(() =>
    db(projection.checkpointTable).where({ id: 1 }).first<StoredRow | undefined>(columns),
  );
  const { progress: stored, failure = null, ...checkpoint }: StoredRow = row ?? AT_START;
  return { checkpoint, progress: progressOf(projection, checkpoint, stored), failure, stored };
}

/** Where to go on from, once the log has been seen to hold what was read. */
export async function verifiedStanding(log: EventLog, db: Knex, projection: Projection): Promise<Standing> {
  const standing = await readStanding(db, projection);
  const { checkpoint, progress } = standing;
  if (!(await isInLog(log, checkpoint))) {
    const message = say.otherLog({ name: projection.name, position: checkpoint.position });
    throw new LedgerError('STATE_CONFLICT', message);
  }
  if (!progress.passed || (await log.readAll(progress.passed.after, 1))[0]?.id === progress.passed.id) {
    return standing;
  }
  // What was passed over has been taken out of the log, and other events may have its positions.
  const { position } = checkpoint;
  const damaged = progress.damaged.filter((each) => each.position <= position);
  return { ...standing, progress: { ...progress, position, passed: undefined, damaged } };
}

function progressOf(projection: Projection, checkpoint: Checkpoint, stored: Standing['stored']): Progress {
  const { name, changes, tables } = projection;
  const found = parsed(stored);
  if (found && found.version > changes.length) {
    throw new LedgerError('STATE_CONFLICT', say.laterVersion({ name }));
  }
  // An earlier version, still running, moves the checkpoint and leaves the progress as it was.
  const known = found?.checkpoint === checkpoint.position ? found : undefined;
  if (known?.version === changes.length) return known;
  // This version may be able to read what an earlier one set aside.
  const outdated = found?.damaged.length ? tables : changes.slice(known?.version ?? 0).flat();
  return {
    version: changes.length,
    checkpoint: checkpoint.position,
    position: LOG_START,
    rewriting: [...new Set([...(found?.rewriting ?? []), ...outdated.map((table) => table.name)])],
    damaged: [],
    foreign: [],
    sums: {},
    postings: 0,
    pending: {},
    written: {},
  };
}

function parsed(stored: Standing['stored']): Progress | undefined {
  try {
    return progressSchema.parse(JSON.parse(stored ?? ''));
  } catch {
    return undefined;
  }
}

/**
 * False if the projection no longer stands at `from`. Otherwise the transaction holds its row, and so keeps
 * every other writer of the projection out.
 */
export async function moveOn(
  trx: Knex.Transaction,
  projection: Projection,
  from: Standing,
  to: Pick<Standing, 'checkpoint' | 'progress'>,
): Promise<boolean> {
  const row = { ...to.checkpoint, progress: JSON.stringify(to.progress), failure: null };
  if (from.stored !== undefined) return (await rowAt(trx, projection, from).update(row)) === 1;
  try {
    await trx(projection.checkpointTable).insert({ id: 1, ...row });
    return true;
  } catch (error) {
    if (DUPLICATE_KEY.test(codeOf(error))) return false;
    throw error;
  }
}

/** So that `status` in another process can tell. The next batch that is stored clears it. */
export async function noteFailure(
  db: Knex,
  projection: Projection,
  from: Standing,
  failure: string,
): Promise<void> {
  if (failure !== from.failure) await rowAt(db, projection, from).update({ failure });
}

function rowAt(db: Knex, projection: Projection, from: Standing): Knex.QueryBuilder {
  const { position, hash } = from.checkpoint;
  return db(projection.checkpointTable).where({ id: 1, position, hash, progress: from.stored ?? null });
}
