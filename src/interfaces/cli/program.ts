import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Command } from 'commander';
import { version } from '../../process/package-info.js';
import { loadCommands } from './commands.js';
import { reportFailure } from './failure.js';
import { beginInvocation, invocation, type Terminal } from './invocation.js';
import { surviveOutputErrors } from './output.js';
import { USAGE_OUTPUT } from './usage.js';
import { inWords } from './voice.js';
import { say } from './wording.js';

const EPILOGUE = `
Start with:
  fund-ledger serve --demo
  fund-ledger help convert

Settings come from the environment, and then from .env in the current folder.
Exit codes: 0 done, 1 refused or a discrepancy left, 2 wrong usage, 3 outcome unknown,
4 ran, but could not write its result.`;

/** Runs what follows `fund-ledger`. It never rejects: a failure is printed, and sets the terminal's `exitCode`. */
export async function runCommandLine(args: readonly string[], terminal: Terminal): Promise<void> {
  beginInvocation(terminal);
  surviveOutputErrors();
  const program = new Command('fund-ledger')
    .description('An event-sourced ledger of mutual-fund shares.')
    .version(version)
    .addHelpText('after', EPILOGUE)
    .configureOutput(USAGE_OUTPUT)
    .hook('preAction', (_program, command) => void (invocation.command = command))
    .exitOverride();
  try {
    readDotEnv(terminal);
    if (args[0] !== '--version')
      for (const command of await loadCommands(args[0])) program.addCommand(command);
    pointToHelp(program.commands);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    reportFailure(error);
  }
}

function pointToHelp(commands: readonly Command[], parents = ''): void {
  for (const command of commands) {
    const name = parents + command.name();
    command.showHelpAfterError(inWords(say.seeHelp({ name })));
    pointToHelp(command.commands, `${name} `);
  }
}

/** `process.loadEnvFile` would lose the first setting after a byte order mark, and all of a file that Windows saved as UTF-16. */
function readDotEnv({ env }: Terminal): void {
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  const bytes = readFileSync('.env');
  const text = new TextDecoder(bytes[0] === 0xff ? 'utf-16le' : 'utf-8').decode(bytes);
  for (const [name, value] of Object.entries(parseEnv(text))) env[name] ||= value;
}
