import { writeSync } from 'node:fs';
import { createLedger } from '../../src/create-ledger.js';

// A process that starts a rebuild, says when its shadow tables have rows, and then waits to be killed.

const ledger = await createLedger({ settings: JSON.parse(process.argv[2]!), projections: false });
await ledger.rebuild({
  onProgress(done) {
    if (done === 0) return;
    writeSync(1, 'halfway');
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120_000);
  },
});
await ledger.close();
