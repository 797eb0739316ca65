import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openTestLedger, tempFolder, type TestLedger } from '../support/ledger.js';
import { seedExample } from '../support/seed.js';

/** The settings of a ledger that holds the main example, and whatever `more` adds. */
export async function exampleLedger(more?: (ledger: TestLedger) => Promise<unknown>, now = Date.now) {
  const ledger = await openTestLedger({ now });
  await seedExample(ledger);
  await more?.(ledger);
  await ledger.close();
  return ledger.env;
}

/** What a ledger holds now, read by this process. */
export async function inspect<Value>(env: TestLedger['env'], look: (ledger: TestLedger) => Promise<Value>) {
  const ledger = await openTestLedger({ now: Date.now, settings: env });
  return look(ledger).finally(() => ledger.close());
}

export function csvFile(...lines: string[]) {
  const path = join(tempFolder(), 'input.csv');
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}
