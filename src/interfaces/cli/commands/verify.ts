import type { Verification } from '../../../features/audit/verify/verification.js';
import { validationFailed } from '../../../domain/errors.js';
import { defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { readInput } from '../files.js';
import { counted } from '../layout.js';
import { print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { say } from '../wording.js';

export const command = defineCommand(
  'verify',
  'Check every hash, decision, balance and table row',
  'verify',
  'verify --export ledger.jsonl --seal seal.json',
)
  .option('--seal <file>', 'also check that the history in a seal is still held ("seal --json" prints one)')
  .option('--export <file>', 'check an export instead: no server, database or settings are needed')
  .action(async (options: { seal?: string; export?: string }) => {
    const { verifyExport } = await import('../../../features/audit/audit.js');
    const { describeAll } = await import('../../../features/audit/findings.js');
    const seal = options.seal === undefined ? undefined : await readSeal(options.seal);
    const result = await withProgress('Verifying', (onProgress) =>
      options.export === undefined
        ? withLedger((ledger) => ledger.verify({ seal, onProgress }))
        : verifyExport(options.export, { seal, onProgress }),
    );
    print(result, () => [
      ...describeAll(result.discrepancies),
      result.notes.map((note) => `Note: ${note}`).join('\n'),
      verdict(result, seal !== undefined),
    ]);
    if (!result.ok) process.exitCode = EXIT.refused;
  });

async function readSeal(path: string): Promise<unknown> {
  const bytes = await readInput(path);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw validationFailed({
      field: 'seal',
      message: say.notASeal({ path }),
    });
  }
}

function verdict(result: Verification, sealed: boolean): string {
  const { events, decisions, trades, accounts, discrepancy_count: count, discrepancies } = result;
  const checked = `Checked ${counted(events, 'event')}, ${counted(decisions, 'decision')}, ${counted(trades, 'trade')} and ${counted(accounts, 'account')}.`;
  if (result.ok) return `OK: no discrepancy.${sealed ? ' The seal holds.' : ''} ${checked}`;
  const cut = count > discrepancies.length ? ` (the first ${discrepancies.length} are listed)` : '';
  return `NOT OK. Discrepancies: ${count}${cut}. ${checked}`;
}
