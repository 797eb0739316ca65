import { Command } from 'commander';
import { invocation } from './invocation.js';
import { USAGE_OUTPUT } from './usage.js';

export const DISTRIBUTOR_OPTION = [
  '--distributor <id>',
  'where the shares are held (default: direct)',
] as const;

export const PLAN_OPTION = [
  '--plan <plan>',
  'do what the dry run that printed this plan showed, or nothing',
] as const;

export const COLUMN_OPTION = [
  '--column <name=header>',
  "read a column under the file's own header, or pass over one with ignore=HEADER. It may be repeated",
  repeated,
] as const;

/** A command with what they all share. Each example is what follows `fund-ledger` on a command line. */
export function defineCommand(
  name: string,
  description: string,
  ...examples: [string, ...string[]]
): Command {
  const lines = examples.map((example) => `  fund-ledger ${example}`);
  return new Command(name)
    .description(description)
    .option('--json', 'print one JSON value')
    .on('option:json', () => (invocation.isJson = true))
    .addHelpText('after', `\nExample${lines.length > 1 ? 's' : ''}:\n${lines.join('\n')}`)
    .configureOutput(USAGE_OUTPUT)
    .exitOverride();
}

/** The parser of an option that may be given several times. */
export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
