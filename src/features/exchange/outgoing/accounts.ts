import { openSqlite } from '../../../stores/log/embedded/driver.js';
import { addDays } from '../../../domain/dates.js';
import { LedgerError } from '../../../domain/errors.js';
import type { Tables } from '../../../stores/tables/tables.js';
import { say } from '../wording.js';
import type { FileDay } from './balances.js';

/** Ids in order and each once, in a temporary file, since there may be millions. */
export class AccountList {
  readonly #db = openSqlite('').exec(
    'PRAGMA journal_mode = OFF; BEGIN; CREATE TABLE ids (id PRIMARY KEY) WITHOUT ROWID',
  );
  readonly #insert = this.#db.prepare('INSERT OR IGNORE INTO ids VALUES (?)');
  size = 0;

  add(ids: readonly string[]): void {
    for (const id of ids) this.size += this.#insert.run(id).changes;
  }

  [Symbol.iterator](): Iterator<string> {
    return this.#db.prepare<[], string>('SELECT id FROM ids ORDER BY id').pluck().iterate();
  }

  close(): void {
    this.#db.close();
  }
}

/**
 * Lists every account that may have a record in a day's files, and gives the funds that the distributor's holders have
 * had. The tables only say where to look, and refuse if they have lost any of it.
 */
export async function findAccounts(
  tables: Tables,
  day: FileDay,
  accounts: AccountList,
): Promise<Set<string>> {
  const { catalog, distributorId, date, dayBefore } = day;
  for (const name of ['core', 'risk'] as const) {
    await tables.catchUpOn(name);
    const [stopped] = await tables.stoppedAccounts(name);
    if (stopped)
      throw new LedgerError(
        'STREAM_UNREADABLE',
        say.couldLeaveOut({ customer_id: stopped.customer_id, cause: stopped.message_i18n }),
      );
  }
  // What fell due on a closed day is confirmed on the next trading day.
  for (let due = addDays(dayBefore, 1); due <= date; due = addDays(due, 1))
    await tables.accountsDue(distributorId, due, (ids) => accounts.add(ids));
  const funds = new Set<string>();
  for (const productId of (await tables.outstandingShares([...catalog.products.keys()], date)).keys()) {
    for await (const page of tables.holdingsOf(productId)) {
      const own = page.filter(({ distributor_id }) => distributor_id === distributorId);
      if (own.length > 0) funds.add(productId);
      accounts.add(own.map(({ customer_id }) => customer_id));
    }
  }
  return funds;
}
