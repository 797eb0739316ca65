import type { NamedFunds } from '../../features/imports/named-funds.js';
import type { Spot } from '../../features/imports/sheet/spot.js';
import type { Message } from '../../messages/message.js';
import type { ErrorBody } from '../responses/failures.js';
import { say, word } from './file-wording.js';
import { table, type Columns } from './layout.js';
import { note, type Block } from './output.js';
import { inWords } from './voice.js';
import { say as common } from './wording.js';

// What the commands that read a file print alike.

/** A table's columns, under headings in the reader's language. */
export function headed<Item>(
  columns: Partial<Record<keyof typeof word, Columns<Item>[string]>>,
): Columns<Item> {
  return Object.fromEntries(
    Object.entries(columns).map(([name, cell]) => [inWords(word[name as keyof typeof word]()), cell]),
  );
}

export function noteWarnings({ warnings_i18n }: { warnings_i18n: readonly Message[] }): void {
  for (const warning of warnings_i18n) note(common.warning({ message: warning }));
}

export function fundsTable(funds: NamedFunds): string {
  return table(funds, headed<NamedFunds[number]>({ fund: 'product_id', name: 'name', rows: 'rows' }));
}

export function dryRunNote({ plan }: { plan?: string | undefined }): Block {
  return plan !== undefined && common.dryRunPlan({ plan });
}

/** Nothing unless a file was refused for several of its rows. */
export function rowProblems(failure: ErrorBody): string | undefined {
  const problems = (failure.fields ?? []).filter((each): each is typeof each & Spot => 'row' in each);
  if (problems.length < 2) return undefined;
  const columns = headed<(typeof problems)[number]>({
    row: 'row',
    column: (it) => it.heading ?? it.column,
    why: (it) => inWords(it.message_i18n),
  });
  const end = 'stopped_early' in failure ? [inWords(say.perhapsMore())] : [];
  return [inWords(say.severalProblems()), table(problems, columns), ...end].join('\n');
}
