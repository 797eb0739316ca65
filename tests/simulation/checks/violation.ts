import { inspect } from 'node:util';

/** What the ledger promises, by the names that a failure prints. */
export type Guarantee =
  | 'exactly once'
  | 'no trace'
  | 'lawful decisions'
  | 'true answers'
  | 'complete runs'
  | 'runs follow the rules'
  | 'no late order is lost'
  | 'each action once'
  | 'a transfer ends once'
  | 'shares add up'
  | 'tables equal the log'
  | 'time runs forward'
  | 'later terms win'
  | 'a loss stops the node'
  | 'nothing forged'
  | 'damage is contained'
  | 'verify passes'
  | 'no crash'
  | 'progress';

export class Violation extends Error {
  override readonly name = 'Violation';

  constructor(
    readonly guarantee: Guarantee,
    problem: string,
    evidence?: unknown,
  ) {
    super(
      `${guarantee}: ${problem}${evidence === undefined ? '' : `\n${inspect(evidence, { depth: 6, breakLength: 150, compact: 4 })}`}`,
    );
  }
}

/** Whether `actual` has all that `expected` names. Arrays must be as long, and objects may have more fields. */
export function matches(expected: unknown, actual: any): boolean {
  if (typeof expected !== 'object' || expected === null) return expected === actual;
  if (Array.isArray(expected) && expected.length !== actual?.length) return false;
  return Object.entries(expected).every(([field, value]) => matches(value, actual?.[field]));
}

/** Where `matches` fails, a line for each field. */
export function differences(expected: unknown, actual: any, path = ''): string[] {
  if (matches(expected, actual)) return [];
  const fields = typeof expected === 'object' && expected !== null && actual ? Object.entries(expected) : [];
  const inner = fields.flatMap(([field, value]) => differences(value, actual[field], `${path}.${field}`));
  return inner.length > 0
    ? inner
    : [`${path} should be ${JSON.stringify(expected)}, and is ${JSON.stringify(actual)}`];
}
