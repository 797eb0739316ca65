import { loadDemo } from '../../src/features/imports/demo.js';
import { seededOnce } from './seeded.js';

/** Settings for a test ledger that holds the demo, with its tables current. */
export const demoSettings = seededOnce(async (ledger) => {
  await loadDemo(ledger);
  await ledger.parts.tables.catchUp();
});
