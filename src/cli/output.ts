import { pipeline } from 'node:stream/promises';

/** Control codes other than a line break, and the marks that reorder what a terminal shows. */
const UNPRINTABLE = /[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export const DRY_RUN_NOTE = 'This was a dry run: nothing was stored.';

let json = false;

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

/** A command's result, once: `value` under `--json`, and otherwise the blocks of text that `describe` gives. */
export function print(value: unknown, describe: () => string | (string | false | undefined)[]): void {
  const text = json ? JSON.stringify(value, null, 2) : [describe()].flat().filter(Boolean).join('\n\n');
  process.stdout.write(`${printable(text)}\n`);
}

/** A result too long to hold. The pieces go out as they are, and stop being asked for when the reader leaves. */
export async function printStream(pieces: AsyncIterable<string>): Promise<void> {
  await pipeline(pieces, process.stdout, { end: false }).catch(unlessClosedPipe);
}

/** A remark that is no part of the result. */
export function note(message: string): void {
  process.stderr.write(`${printable(message)}\n`);
}

/** A reader such as `head` may leave early. The work is finished all the same. */
export function ignoreClosedPipes(): void {
  for (const stream of [process.stdout, process.stderr]) stream.on('error', unlessClosedPipe);
}

function unlessClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== 'EPIPE') throw error;
}
