import type { Message } from '../../../messages/message.js';
import { NO_VALUE } from './cells.js';
import { columnRemedy, type Header, type RawRow } from './header.js';
import { quoted, type Problems } from './problems.js';
import type { TypedRow } from './row-reader.js';
import { unwrapped } from './spelling.js';
import { say } from './wording.js';

/** Something that a column may say, and that would change what its rows mean. */
export interface Meaning {
  /** Tested on the header's words, in lower case and parted by spaces. */
  readonly header: RegExp;
  /** Completes "may say …". */
  readonly says: Message;
  /** The columns that hold this. Beside one of them, another header about it is only a label. */
  readonly readAs?: readonly string[];
  /** What to do, where no column holds it. */
  readonly remedy?: Message;
  /** Whether the row means the same without this cell. */
  readonly isHarmless?: (cell: string, row: TypedRow) => boolean;
}

/** Remarks, and the numbers that exports give their rows. */
const NEVER_MEANINGFUL =
  /备注|说明|摘要|\b(remarks?|notes?|comments?|memo|description)\b|^(|序号|unnamed 0|index)$/;

/** Gives a check of each row, which refuses a column that is not read at the first cell of it that matters. */
export function unreadColumnCheck(
  { headings }: Header,
  meanings: readonly Meaning[],
  problems: Problems,
): (cells: RawRow, row: TypedRow) => void {
  const open = meanings.filter(
    ({ readAs }) => !headings.some(({ column }) => column && readAs?.includes(column.name)),
  );
  const suspects = new Set(
    headings.flatMap(({ text, column, isSetAside }, place) => {
      const words = wordsOf(text);
      if (column || isSetAside || NEVER_MEANINGFUL.test(words)) return [];
      const possible = open.filter(({ header }) => header.test(words));
      return possible.length > 0 ? [{ text, place, possible }] : [];
    }),
  );
  return (cells, row) => {
    for (const suspect of suspects) {
      const { text, place, possible } = suspect;
      const cell = unwrapped(String(cells[place] ?? '')).normalize('NFKC');
      if (cell === '' || NO_VALUE.test(cell)) continue;
      const meaning = possible.find(({ isHarmless }) => !isHarmless?.(cell, row));
      if (!meaning) continue;
      const remedies = [meaning.remedy ?? [], columnRemedy(text, meaning.readAs?.[0])].flat();
      problems.add(
        row.row,
        quoted(text),
        say.notRead({ cell: quoted(cell), meaning: meaning.says, remedies }),
      );
      suspects.delete(suspect);
    }
  };
}

function wordsOf(header: string): string {
  return header
    .normalize('NFKC')
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/(?<=\p{Script=Han})\s+/gu, '')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}
