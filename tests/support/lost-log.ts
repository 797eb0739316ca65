import { copyFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from './temp-folder.js';
import { BOND, CUSTOMER } from './seed.js';

/** All that `seedExample` gives CUSTOMER. */
export const REDEEM_ALL = {
  customer_id: CUSTOMER,
  trade_type: 'redeem',
  product_id: BOND,
  qty: '50000.00',
} as const;

export const logFileIn = (env: { LEDGER_DATA_DIR: string }) => join(env.LEDGER_DATA_DIR, 'events.db');

/** As the manual says to, once every process has stopped. */
export function putBack(copy: string, file: string) {
  for (const suffix of ['-wal', '-shm']) rmSync(file + suffix, { force: true });
  copyFileSync(copy, file);
}

/** Copies a closed log, and gives a function that puts the copy back. */
export function backUp(file: string) {
  const copy = join(tempFolder(), 'events.db');
  copyFileSync(file, copy);
  return () => putBack(copy, file);
}
