import { crc32 } from 'node:zlib';
import type { LongMap, SavedEntries } from '../../domain/long-map.js';
import { groupBy } from '../../domain/slices.js';
import { decode, encode } from './codec.js';
import type { PageRef, Pages, WritablePages } from './pages.js';

// A saved map is a tree by the hash of its keys. New entries wait in a node until it is full, and then move down
// together, so a save rewrites few pages, although its keys are random. The first entry on a key's path is its newest.
// Entries are lines of text, which are searched as they are: a page costs nothing to parse, and little to collect.

const BRANCH_BITS = 3;

/** The root has one child, so that the little that it holds goes into one page. Below this the hash has no bits left. */
const MAX_DEPTH = 11;

/** Starts a value that has a page of its own. No JSON starts so. */
const IN_PAGE = '@';

type Value = NonNullable<unknown>;

export interface MapNode {
  /** Each is a line feed, the key as JSON, a tab and the value. An empty value says that the key was deleted. */
  readonly lines: string;
  readonly children: readonly (PageRef | null)[];
}

const EMPTY: MapNode = { lines: '', children: [] };

export class SavedMap implements SavedEntries<Value> {
  /** A trade asks for its key several times in a row. */
  #lastKey: string | undefined;
  #lastValue: Value | undefined;

  constructor(
    readonly root: MapNode,
    private readonly pages: Pages,
  ) {}

  get bytesInMemory(): number {
    return this.root.lines.length;
  }

  get(key: string): Value | undefined {
    if (key !== this.#lastKey) {
      this.#lastValue = this.#valueOf(this.#find(JSON.stringify(key)));
      this.#lastKey = key;
    }
    return this.#lastValue;
  }

  keys(): string[] {
    const isPresent = new Map<string, boolean>();
    const visit = ({ lines, children }: MapNode): void => {
      for (const [name, text] of entriesIn(lines)) if (!isPresent.has(name)) isPresent.set(name, text !== '');
      for (const child of children) if (child) visit(this.pages.read(child, parseNode));
    };
    visit(this.root);
    return [...isPresent].flatMap(([name, present]) => (present ? [JSON.parse(name) as string] : []));
  }

  #find(name: string): string {
    const start = `\n${name}\t`;
    for (let node = this.root, depth = 0; ; depth++) {
      const at = node.lines.indexOf(start);
      if (at >= 0) {
        const end = node.lines.indexOf('\n', at + 1);
        return node.lines.slice(at + start.length, end < 0 ? undefined : end);
      }
      const child = node.children.length > 0 && node.children[branchOf(name, depth)];
      if (!child) return '';
      node = this.pages.read(child, parseNode);
    }
  }

  #valueOf(text: string): Value | undefined {
    if (text === '') return undefined;
    return text.startsWith(IN_PAGE)
      ? this.pages.read(text.slice(1), parseValue).value
      : (decode(text) as Value);
  }
}

/** Moves what has changed in a map out of memory, and gives the root that the snapshot is to hold. */
export function saveMap(map: LongMap<Value>, writable: WritablePages): MapNode | undefined {
  const root = (map.saved as SavedMap | undefined)?.root;
  if (!map.recent?.size) return root;
  const lines: string[] = [];
  let [last, text]: [Value | null, string] = [null, ''];
  for (const [key, value] of map.recent) {
    // The lots of one day share their timing.
    if (value !== last) [last, text] = [value, value === null ? '' : encode(value)];
    const isLarge = text.length > writable.limits.inlineChars;
    lines.push(`\n${JSON.stringify(key)}\t${isLarge ? IN_PAGE + writable.write(text, 'entries') : text}`);
  }
  const saved = new SavedMap(withLines(root ?? EMPTY, lines.join(''), 0, writable), writable.pages);
  map.saved = saved;
  map.recent = undefined;
  return saved.root;
}

function withLines(node: MapNode, added: string, depth: number, writable: WritablePages): MapNode {
  const { pages, limits } = writable;
  const limit = depth === 0 ? limits.inlineChars : limits.pageChars;
  const all = added + node.lines;
  if (all.length <= limit) return { lines: all, children: node.children };

  const newest = new Map<string, string>();
  for (const [name, text] of entriesIn(all)) {
    if (!newest.has(name)) newest.set(name, text);
    else if (text.startsWith(IN_PAGE)) writable.free(text.slice(1));
  }
  // A deletion is remembered only while there are older entries that it may have to hide.
  const entries = [...newest].filter(([, text]) => text !== '' || node.children.length > 0);
  const lines = linesOf(entries);
  if (lines.length <= limit / 2 || depth === MAX_DEPTH) return { lines, children: node.children };

  const children = [...node.children];
  for (const [branch, own] of groupBy(entries, ([name]) => branchOf(name, depth))) {
    const before = children[branch];
    const child = withLines(
      before ? pages.read(before, parseNode) : EMPTY,
      linesOf(own),
      depth + 1,
      writable,
    );
    children[branch] = writable.write(JSON.stringify(child.children) + child.lines, 'index');
    if (before) writable.free(before);
  }
  return { lines: '', children: Array.from(children, (child) => child ?? null) };
}

function branchOf(name: string, depth: number): number {
  return depth === 0 ? 0 : (crc32(name) >>> (BRANCH_BITS * (depth - 1))) % 2 ** BRANCH_BITS;
}

function entriesIn(lines: string): [name: string, text: string][] {
  return lines
    .split('\n')
    .slice(1)
    .map((line) => {
      const tab = line.indexOf('\t');
      return [line.slice(0, tab), line.slice(tab + 1)];
    });
}

function linesOf(entries: readonly (readonly [name: string, text: string])[]): string {
  return entries.map(([name, text]) => `\n${name}\t${text}`).join('');
}

function parseNode(text: string): MapNode {
  const end = text.indexOf(']') + 1;
  return { lines: text.slice(end), children: JSON.parse(text.slice(0, end)) as MapNode['children'] };
}

function parseValue(text: string): { value: Value } {
  return { value: decode(text) as Value };
}
