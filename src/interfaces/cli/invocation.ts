import type { Writable } from 'node:stream';
import type { Command } from 'commander';
import type { Message } from '../../messages/message.js';

/** The part of `process` that a command uses. */
export interface Terminal {
  readonly env: Record<string, string | undefined>;
  readonly stdout: Writable & { readonly fd?: number };
  readonly stderr: Writable & { readonly isTTY?: boolean };
  exitCode?: typeof process.exitCode;
}

/** What has become known while one command line runs. */
interface Invocation {
  /** A field is called by the option or the argument that this command has for it. */
  command?: Command;
  isJson?: boolean;
  wasRefused?: boolean;
  outputError?: NodeJS.ErrnoException;
  /** Set by a command that would store something more if it were simply run again. */
  rerunAdvice?: Message;
}

export let terminal: Terminal = process;
export let invocation: Invocation = {};

/** A process runs one command line at a time. */
export function beginInvocation(given: Terminal): void {
  [terminal, invocation] = [given, {}];
}
