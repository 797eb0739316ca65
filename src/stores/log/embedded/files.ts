import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, renameSync, rmSync, statSync, type BigIntStats } from 'node:fs';
import { basename } from 'node:path';
import type Database from 'better-sqlite3';
import { Failure } from '../../../messages/failure.js';
import { LogStoppedError } from '../event-log.js';
import { createPrivately } from './driver.js';
import { say } from './wording.js';

// SQLite takes a missing file for a new one, and goes on writing to a file that was deleted under it.

const WAL_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;

/** SQLite never writes the page that starts here. */
const LOCK_BYTE = 2 ** 30;

const statOf = (file: string): BigIntStats | undefined =>
  statSync(file, { bigint: true, throwIfNoEntry: false });

/** Throws if the files show that one of them is lost. Opening them would destroy what is left. */
export function checkFilesAreWhole(file: string): void {
  const name = basename(file);
  // In this order, since a new database has its first page before it has a WAL.
  if (statOf(`${file}-wal`)?.size && !statOf(file)?.size) {
    throw new Failure(say.onlyWal({ name }));
  }
  // SQLite makes the WAL before its index, and removes it after. Other processes may be doing so between two looks.
  const lacksWal = (): boolean => statOf(`${file}-shm`) !== undefined && !statOf(`${file}-wal`);
  if (lacksWal() && lacksWal() && lacksWal()) {
    throw new Failure(say.walDeleted({ name }));
  }
  // Twice, since another process may be writing the very frames that are read.
  if (isOlderThanWal(file) && isOlderThanWal(file)) {
    throw new Failure(say.olderThanWal({ name }));
  }
}

function isOlderThanWal(file: string): boolean {
  let wal: number | undefined;
  try {
    return lacksPages(file, (wal = openSync(`${file}-wal`, 'r')));
  } catch {
    // There is no WAL, or SQLite will say why it cannot be read.
    return false;
  } finally {
    // SQLite holds no lock on the WAL, so closing it drops none.
    if (wal !== undefined) closeSync(wal);
  }
}

/** Whether the WAL's last commit counts on a page that neither file holds. sqlite.org/fileformat.html has the layout. */
function lacksPages(file: string, wal: number): boolean {
  const [header, frame] = [Buffer.alloc(WAL_HEADER_BYTES), Buffer.alloc(FRAME_HEADER_BYTES)];
  const inWal = new Set<number>();
  let pages = 0;
  readSync(wal, header);
  const pageBytes = header.readUInt32BE(8);
  for (let at = header.length; readSync(wal, frame, 0, frame.length, at); at += frame.length + pageBytes) {
    // A frame with another salt is left over from before a checkpoint.
    if (!frame.subarray(8, 16).equals(header.subarray(16, 24))) break;
    inWal.add(frame.readUInt32BE(0));
    pages = frame.readUInt32BE(4) || pages;
  }
  // The size is read last, since a checkpoint may have moved pages from the WAL meanwhile.
  for (let page = Math.ceil(Number(statOf(file)?.size) / pageBytes) + 1; page <= pages; page++) {
    if (!inWal.has(page) && (page - 1) * pageBytes !== LOCK_BYTE) return true;
  }
  return false;
}

/** Gives a check that throws, from then on, once a file of the open database was deleted, replaced or cut short. */
export function watchFiles(db: Database.Database): () => void {
  const files = ['', '-wal', '-shm'].map((suffix) => {
    const path = db.name + suffix;
    return { path, isWal: suffix === '-wal', seen: statOf(path) };
  });
  let loss: LogStoppedError | undefined;

  /** A checkpoint may empty the WAL, but then its index says so too. */
  function isWalWhole(path: string): boolean {
    const [{ log: frames }] = db.pragma('wal_checkpoint(NOOP)') as [{ log: number }];
    const frameBytes = FRAME_HEADER_BYTES + (db.pragma('page_size', { simple: true }) as number);
    return frames <= 0 || (statOf(path)?.size ?? 0) >= WAL_HEADER_BYTES + frames * frameBytes;
  }

  function fateOf(file: (typeof files)[number]): 'deleted' | 'replaced' | 'cutShort' | undefined {
    const { path, isWal, seen } = file;
    if (!seen) return undefined;
    const found = (file.seen = statOf(path));
    if (!found) return 'deleted';
    if (found.ino !== seen.ino) return 'replaced';
    // A copy of the same size may have been written over it, which the cached pages would hide from the guard.
    if (path === db.name && found.mtimeNs !== seen.mtimeNs) db.pragma('shrink_memory');
    return found.size >= seen.size || (isWal && isWalWhole(path)) ? undefined : 'cutShort';
  }

  function findLoss(): LogStoppedError | undefined {
    for (const file of files) {
      const fate = fateOf(file);
      if (!fate) continue;
      // What was cut short is gone. A file that lost its name can still be read through this connection.
      const copy = fate !== 'cutShort' && rescue(db);
      const advice = copy ? say.putRescueBack({ copy }) : say.putNewestBack();
      return new LogStoppedError(say.fileLost({ file: basename(file.path), fate: say[fate](), advice }));
    }
    return undefined;
  }

  return () => {
    if ((loss ??= findLoss())) throw loss;
  };
}

/** Gives the name of a whole copy, if one could be made. Every process that holds the same events gives the same. */
function rescue(db: Database.Database): string | undefined {
  const draft = `${db.name}.${randomUUID()}`;
  try {
    const lastId = db
      .prepare<[], string>('SELECT substr(events, 1, 8) FROM runs ORDER BY position DESC')
      .pluck()
      .get();
    const copy = `${db.name}.rescued-${lastId ?? 'empty'}`;
    if (!statOf(copy)) {
      createPrivately(draft);
      db.prepare('VACUUM INTO ?').run(draft);
      renameSync(draft, copy);
    }
    return basename(copy);
  } catch {
    rmSync(draft, { force: true });
    return undefined;
  }
}
