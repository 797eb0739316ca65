import type { OutputConfiguration } from 'commander';
import { WORDINGS } from '../../messages/define.js';
import type { Pair } from '../../messages/message.js';
import { terminal } from './invocation.js';
import { printable } from './output.js';
import { inWords } from './voice.js';

export const USAGE_OUTPUT: OutputConfiguration = {
  writeOut: (text) => terminal.stdout.write(text),
  writeErr: (text) => terminal.stderr.write(text),
  outputError: (text, write) => write(printable(text.split('\n').map(usageError).join('\n'))),
};

/** Commander gives its complaints only as English text, so each is matched against our copy of its words. */
function usageError(line: string): string {
  for (const [key, wording] of WORDINGS) {
    const found = key.startsWith('usage.') && patternOf((wording as Pair)[0]).exec(line)?.groups;
    if (found)
      return inWords({ key, params: { ...found, ...(found.why && { why: usageError(found.why) }) } });
  }
  return line;
}

function patternOf(english: string): RegExp {
  return new RegExp(`^${english.replace(/[.()?]/g, '\\$&').replace(/\{(\w+)\}/g, '(?<$1>.*?)')}$`);
}
