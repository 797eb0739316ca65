import { defineCommand } from '../define.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { facts } from '../layout.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'seal',
  'Print a small digest of the log up to now, for an auditor to keep',
  'seal --json > seal-2026-03-02.json',
).action(async () => {
  const seal = await withLedger((ledger) =>
    withProgress('Sealing', (onProgress) => ledger.seal({ onProgress })),
  );
  print(seal, () => [
    facts({ Events: seal.events, Through: seal.through, Digest: seal.digest }),
    say.keepSeal(),
  ]);
});
