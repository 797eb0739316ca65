import { slices } from '../../../domain/slices.js';
import type { RawCell } from './columns.js';
import { columnRemedy, type HeaderReader, type Heading, type RawRow } from './header.js';
import { fileProblem, Problems, quoted } from './problems.js';
import { BATCH_ROWS, type Table } from './table.js';
import { say } from './wording.js';

/** A JSON array, one object, or JSON Lines. A blank line gives `undefined`, so that rows keep their line numbers. */
export function parseJsonRows(text: string): unknown[] {
  const lines = text.split('\n');
  if (!/^\s*\{.*\}\s*$/.test(lines.find((line) => line.trim()) ?? '')) return [parseJson(text)].flat();
  return lines.map((line, index) => (line.trim() ? parseJson(line, index + 1) : undefined));
}

function parseJson(text: string, line?: number): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = (error as Error).message;
    throw fileProblem(line === undefined ? say.notJson({ cause }) : say.lineNotJson({ line, cause }));
  }
}

/** Objects as a table, whose header is row 0. As in any request, an unknown field is refused. */
export function jsonTable(objects: readonly unknown[], headers: HeaderReader): Table {
  const { names } = headers;
  const headings = new Map<string, Heading | undefined>();
  const headingOf = (key: string): Heading | undefined => {
    if (!headings.has(key)) headings.set(key, headers.read([key], 0).headings[0]);
    return headings.get(key);
  };

  function cellsOf(object: unknown, row: number, problems: Problems): RawRow {
    const cells: RawCell[] = [];
    if (object === undefined) return cells;
    if (
      typeof object !== 'object' ||
      object === null ||
      Array.isArray(object) ||
      Object.keys(object).length === 0
    ) {
      problems.add(row, null, say.notAnObject());
      return cells;
    }
    for (const [key, value] of Object.entries(object)) {
      const cell = cellOf(value);
      const { column, objection, inPercent, isSetAside } = headingOf(key) ?? {};
      if (isSetAside) continue;
      const place = names.indexOf(column?.name ?? '');
      if (place < 0) problems.add(row, quoted(key), say.unknownField({ remedy: columnRemedy(key) }));
      else if (objection) problems.add(row, key, objection);
      else if (cell === undefined) problems.add(row, key, say.notAValue());
      else if (place in cells) problems.add(row, key, say.givenTwice());
      // Each row has its own keys, so a key's % goes with its value.
      else cells[place] = inPercent ? String(cell).replace(/(?<=\d)\s*$/, '%') : cell;
    }
    return cells;
  }

  return {
    header: headers.complete(),
    titleRows: [],
    decimalMark: '.',
    *batches() {
      const problems = new Problems();
      let row = 0;
      for (const batch of slices(objects, BATCH_ROWS))
        yield batch.map((object) => cellsOf(object, ++row, problems));
      problems.throwIfAny();
    },
  };
}

function cellOf(value: unknown): RawCell | undefined {
  if (value === null || value === undefined) return '';
  if (Array.isArray(value))
    return value.every((item) => typeof item === 'string') ? value.join('\n') : undefined;
  return ['string', 'number', 'boolean'].includes(typeof value) ? (value as RawCell) : undefined;
}
