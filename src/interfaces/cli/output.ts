import { fstatSync, writeFileSync } from 'node:fs';
import type { Message } from '../../messages/message.js';
import { reword } from '../../messages/worded.js';
import { invocation, terminal } from './invocation.js';
import { inWords, VOICE } from './voice.js';

/** Control codes other than a line break, and the marks that reorder what a terminal shows. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

/** One that is empty is left out. */
export type Block = string | Message | false | undefined;

/** Users' text cannot steer the terminal. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/**
 * Prints a command's result: `value` under `--json`, and otherwise the blocks of text that `describe` gives.
 * The messages in `value` turn into the locale's language first, so `describe` must read them only when it is called.
 */
export function print(value: unknown, describe: () => Block | Block[]): void {
  reword(value, VOICE);
  const text = invocation.isJson
    ? JSON.stringify(value, null, 2)
    : [describe()].flat().filter(Boolean).map(textOf).join('\n\n');
  void write(`${printable(text)}\n`);
}

export function textOf(block: Block): string {
  return typeof block === 'object' ? inWords(block) : block || '';
}

/** A result too long to hold. The pieces go out as they are, and stop being asked for once one cannot. */
export async function printStream(pieces: AsyncIterable<string>): Promise<void> {
  for await (const piece of pieces) {
    await write(piece);
    if (invocation.outputError) return;
  }
}

/** A remark that is no part of the result. */
export function note(remark: Message | string): void {
  terminal.stderr.write(`${printable(textOf(remark))}\n`);
}

/** Output that cannot be written never cuts the work short. */
export function surviveOutputErrors(): void {
  terminal.stdout.on('error', (error: Error) => (invocation.outputError ??= error));
  terminal.stderr.on('error', () => undefined);
}

/** Why the result did not go out whole. A reader that left early, such as `head`, had all that it wanted. */
export function printFailure(): Error | undefined {
  const { outputError } = invocation;
  return outputError?.code === 'EPIPE' ? undefined : outputError;
}

async function write(text: string): Promise<void> {
  const { fd } = terminal.stdout;
  try {
    // Node's own stream takes a write that filled the disk half way for a whole one.
    if (fd !== undefined && fstatSync(fd).isFile()) writeFileSync(fd, text);
    else
      await new Promise<void>((done, fail) =>
        terminal.stdout.write(text, (error) => (error ? fail(error) : done())),
      );
  } catch (error) {
    invocation.outputError ??= error as Error;
  }
}
