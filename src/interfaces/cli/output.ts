import { fstatSync, writeFileSync } from 'node:fs';
import type { Message } from '../../messages/message.js';
import { reword } from '../../messages/worded.js';
import { inWords, VOICE } from './voice.js';
import { say } from './wording.js';

/** Control codes other than a line break, and the marks that reorder what a terminal shows. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export const DRY_RUN_NOTE = say.dryRun();
export const REPEAT_NOTE = say.repeated();

/** One that is empty is left out. */
export type Block = string | Message | false | undefined;

let json = false;
let outputError: NodeJS.ErrnoException | undefined;

export function useJsonOutput(): void {
  json = true;
}

export function isJsonOutput(): boolean {
  return json;
}

/** Users' text cannot steer the terminal. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** A command's result, once: `value` under `--json`, and otherwise the blocks of text that `describe` gives. Both are in the locale's language. */
export function print(value: unknown, describe: () => Block | Block[]): void {
  reword(value, VOICE);
  const text = json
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
    if (outputError) return;
  }
}

/** A remark that is no part of the result. */
export function note(remark: Message | string): void {
  process.stderr.write(`${printable(textOf(remark))}\n`);
}

/** Output that cannot be written never cuts the work short. */
export function surviveOutputErrors(): void {
  process.stdout.on('error', (error: Error) => (outputError ??= error));
  process.stderr.on('error', () => undefined);
}

/** Why the result did not go out whole. A reader that left early, such as `head`, had all that it wanted. */
export function printFailure(): Error | undefined {
  return outputError?.code === 'EPIPE' ? undefined : outputError;
}

async function write(text: string): Promise<void> {
  const { fd } = process.stdout;
  try {
    // Node's own stream takes a write that filled the disk half way for a whole one.
    if (fstatSync(fd).isFile()) writeFileSync(fd, text);
    else
      await new Promise<void>((done, fail) =>
        process.stdout.write(text, (error) => (error ? fail(error) : done())),
      );
  } catch (error) {
    outputError ??= error as Error;
  }
}
