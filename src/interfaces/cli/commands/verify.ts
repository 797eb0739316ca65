import type { Verification } from '../../../features/audit/verify/verification.js';
import { validationFailed } from '../../../domain/errors.js';
import { defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { readInput } from '../files.js';
import { terminal } from '../invocation.js';
import { counted } from '../layout.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { inWords } from '../voice.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'verify',
  'Check every hash, decision, balance and table row',
  'verify',
  'verify --since yesterday.json',
  'verify --export ledger.jsonl --seal seal.json',
)
  .option('--seal <file>', 'also check that the history in a seal is still held ("seal --json" prints one)')
  .option('--since <file>', 'check a seal, and only what came after it')
  .option('--export <file>', 'check an export instead: no server, database or settings are needed')
  .action(async (options: { seal?: string; since?: string; export?: string }) => {
    const { verifyExport } = await import('../../../features/audit/audit.js');
    const { describeAll } = await import('../discrepancies.js');
    const [seal, since] = [await readSeal('seal', options.seal), await readSeal('since', options.since)];
    const result = await withProgress('Verifying', (onProgress) =>
      options.export === undefined
        ? withLedger((ledger) => ledger.verify({ seal, since, onProgress }))
        : verifyExport(options.export, { seal, since, onProgress }),
    );
    print(result, () => [
      ...describeAll(result.discrepancies),
      result.notes.map((note) => inWords(say.note({ note }))).join('\n'),
      verdict(result, (seal ?? since) !== undefined),
    ]);
    if (!result.ok) terminal.exitCode = EXIT.refused;
  });

async function readSeal(field: string, path: string | undefined): Promise<unknown> {
  if (path === undefined) return undefined;
  const bytes = await readInput(path);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw validationFailed({ field, message: say.notASeal({ path }) });
  }
}

function verdict(result: Verification, sealed: boolean): string {
  const { events, decisions, trades, accounts, discrepancy_count: count, discrepancies } = result;
  const checked = `Checked ${counted(events, 'event')}, ${counted(decisions, 'decision')}, ${counted(trades, 'trade')} and ${counted(accounts, 'account')}.`;
  if (result.ok) return `OK: no discrepancy.${sealed ? ' The seal holds.' : ''} ${checked}`;
  const cut = count > discrepancies.length ? ` (the first ${discrepancies.length} are listed)` : '';
  return `NOT OK. Discrepancies: ${count}${cut}. ${checked}`;
}
