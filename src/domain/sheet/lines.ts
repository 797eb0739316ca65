import type { Message } from '../../messages/message.js';
import type { ShareRounding } from '../catalog/events.js';
import { moneyText, sum } from '../decimal.js';
import { slices } from '../slices.js';
import { DIRECT, type DistributorId, type ProductId } from '../units.js';
import { say } from './wording.js';

// A worked sheet is for someone with a calculator. It shows the recorded figures, and a formula uses only figures
// that stand above it.

/** A remark has only a label, a term has a value too, and a step also has the formula that gives the value. */
export interface Line {
  readonly label: Message;
  readonly value?: string;
  readonly formula?: string;
  /** Without it, the formula gives the value exactly. */
  readonly rounding?: Message;
  /** A `detail` is about the line above it. An `outcome` is what the holder ends up with. */
  readonly role?: 'detail' | 'outcome';
}

export interface Section {
  readonly title: Message;
  readonly product_id?: ProductId | undefined;
  readonly lines: readonly Line[];
}

export interface WorkedSheet {
  /** What was asked, and by whom. It may name another customer, so it is for staff alone. */
  readonly heading: readonly Message[];
  readonly sections: readonly Section[];
}

/** What does not apply is left out. */
export type Optional<Item> = Item | false | '' | null | undefined;

export const NO_SHEET: WorkedSheet = { heading: [], sections: [] };
export const ROUNDED = say.rounded({ places: 2 });
export const CUT = say.cut();

/** The items of a long list that go in one section, and so the most that one sum has. */
const ITEMS_PER_SECTION = 10;

export function given<Item>(items: readonly Optional<Item>[]): Item[] {
  return items.filter((item): item is Item => Boolean(item));
}

export function remark(label: Message): Line {
  return { label };
}

export function term(label: Message, value: string): Line {
  return { label, value };
}

export function step(label: Message, formula: string, value: string, rounding?: Message): Line {
  return formula === operand(value) ? term(label, value) : { label, formula, value, rounding };
}

export function detail(line: Line): Line {
  return { ...line, role: 'detail' };
}

export function outcome(line: Line): Line {
  return { ...line, role: 'outcome' };
}

export function section(title: Message, lines: readonly Optional<Line>[], product_id?: ProductId): Section {
  return { title, product_id, lines: given(lines) };
}

export function roundingOfShares(rounding: ShareRounding): Message {
  return rounding === 'down' ? say.cutByTheFund() : ROUNDED;
}

/** In a heading, after a customer or a fund. The registrar's own counter goes without saying. */
export function at(distributor_id: DistributorId): Message | null {
  return distributor_id === DIRECT ? null : say.at({ distributor_id });
}

/** A formula, in which a negative figure gets brackets. */
export function formula(texts: TemplateStringsArray, ...figures: string[]): string {
  return String.raw({ raw: texts }, ...figures.map(operand));
}

export function added(figures: readonly string[]): string {
  return figures.map(operand).join(' + ');
}

export function subtracted(figures: readonly string[]): string {
  return figures.map(operand).join(' − ');
}

function operand(figure: string): string {
  return figure.startsWith('-') ? `(${figure})` : figure;
}

export interface Listing<Item> {
  readonly title: Message;
  readonly product_id?: ProductId;
  readonly before?: readonly Optional<Line>[];
  readonly items: readonly Item[];
  /** Called in the order of the items. */
  readonly linesOf: (item: Item) => readonly Optional<Line>[];
  /** `recorded` is shown in place of the sum, so that a wrong total does not add up. */
  readonly totals?: readonly { label: Message; of: (item: Item) => string; recorded?: string }[];
  readonly after?: () => readonly Optional<Line>[];
}

/** A list of any length, such as of lots. Each section carries its totals forward to the next. */
export function listed<Item>(listing: Listing<Item>): Section[] {
  const { title, product_id, before = [], items, linesOf, totals = [], after } = listing;
  const parts = items.length > 0 ? slices(items, ITEMS_PER_SECTION) : [[]];
  const carried = totals.map((): string[] => []);
  return parts.map((part, index) => {
    const isLast = index === parts.length - 1;
    const lines = part.flatMap(linesOf);
    const sums = totals.map(({ label, of, recorded }, column) => {
      const figures = [...(carried[column] ?? []), ...part.map(of)];
      const total = (isLast && recorded) || moneyText(sum(figures));
      carried[column] = [total];
      return step(isLast ? label : say.soFar({ label }), added(figures) || total, total);
    });
    return section(
      parts.length > 1 ? say.part({ title, part: index + 1, parts: parts.length }) : title,
      [...(index === 0 ? before : []), ...lines, ...sums, ...((isLast && after?.()) || [])],
      product_id,
    );
  });
}
