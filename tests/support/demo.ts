import { cpSync } from 'node:fs';
import { loadDemo } from '../../src/features/imports/demo.js';
import { openTestLedger, tempFolder } from './ledger.js';

let original: Promise<string> | undefined;

/** Settings for a test ledger that holds the demo. A process loads the demo once, and then copies its folder. */
export async function demoSettings() {
  const LEDGER_DATA_DIR = tempFolder();
  cpSync(await (original ??= loadedFolder()), LEDGER_DATA_DIR, { recursive: true });
  return { LEDGER_DATA_DIR };
}

async function loadedFolder() {
  const ledger = await openTestLedger();
  await loadDemo(ledger);
  await ledger.parts.tables.catchUp();
  await ledger.close();
  return ledger.env.LEDGER_DATA_DIR;
}
