#!/usr/bin/env node
import { readFileSync, statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { Command } from 'commander';
import { version } from '../process/package-info.js';
import { loadCommands } from '../interfaces/cli/commands.js';
import { reportFailure, reportLostResult } from '../interfaces/cli/failure.js';
import { surviveOutputErrors } from '../interfaces/cli/output.js';
import { USAGE_OUTPUT } from '../interfaces/cli/usage.js';
import { speakFor } from '../interfaces/cli/voice.js';
import { tuneHeap } from './heap.js';

const EPILOGUE = `
Start with:
  fund-ledger serve --demo
  fund-ledger help convert

Settings come from the environment, and then from .env in the current folder.
Exit codes: 0 done, 1 refused or a discrepancy left, 2 wrong usage, 3 outcome unknown,
4 ran, but could not write its result.`;

const program = new Command('fund-ledger')
  .description('An event-sourced ledger of mutual-fund shares.')
  .version(version)
  .addHelpText('after', EPILOGUE)
  .configureOutput(USAGE_OUTPUT)
  .hook('preAction', (_program, command) => speakFor(command))
  .exitOverride();

tuneHeap();
surviveOutputErrors();
process.once('exit', reportLostResult);
try {
  const name = process.argv[2];
  if (name !== '--version') for (const command of await loadCommands(name)) program.addCommand(command);
  readDotEnv();
  await program.parseAsync();
} catch (error) {
  reportFailure(error);
}

/** `process.loadEnvFile` would lose the first setting after a byte order mark, which `TextDecoder` drops. */
function readDotEnv(): void {
  if (!statSync('.env', { throwIfNoEntry: false })?.isFile()) return;
  const settings = parseEnv(new TextDecoder().decode(readFileSync('.env')));
  for (const [name, value] of Object.entries(settings)) process.env[name] ||= value;
}
