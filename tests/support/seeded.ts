import { cpSync } from 'node:fs';
import { openTestLedger, tempFolder, type TestLedger } from './ledger.js';

/** Gives settings for a test ledger that has been through `seed`. A process seeds one folder, and then copies it. */
export function seededOnce(
  seed: (ledger: TestLedger) => Promise<unknown>,
  options?: Parameters<typeof openTestLedger>[0],
) {
  let original: Promise<string> | undefined;

  async function seededFolder() {
    const ledger = await openTestLedger(options);
    await seed(ledger).finally(() => ledger.close());
    return ledger.env.LEDGER_DATA_DIR;
  }

  return async () => {
    const LEDGER_DATA_DIR = tempFolder();
    cpSync(await (original ??= seededFolder()), LEDGER_DATA_DIR, { recursive: true });
    return { LEDGER_DATA_DIR };
  };
}

/** An empty log, whose tables are there already. */
export const withTables = seededOnce((ledger) => ledger.parts.tables.catchUp());
