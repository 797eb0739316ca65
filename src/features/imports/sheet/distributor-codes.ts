import { ambiguousCode } from './problems.js';

function withoutZeros(code: string): string | undefined {
  return /^0*(\d+)(\.0)?$/.exec(code)?.[1];
}

/** The ids that a code would be, had it kept its zeros. */
export function codesLike(code: string, ids: Iterable<string>): string[] {
  const number = withoutZeros(code);
  return number === undefined ? [] : [...ids].filter((id) => withoutZeros(id) === number);
}

/**
 * Finds the distributor that a file means: a spreadsheet saves `002` as `2`. An exact id always wins, and a code
 * that matches no distributor comes back as it is.
 */
export function distributorFinder(distributorIds: Iterable<string>): (code: string) => string {
  const known = new Set(distributorIds);
  return (text) => {
    const matches = known.has(text) ? [text] : codesLike(text, known);
    if (matches.length > 1) throw ambiguousCode(matches);
    return matches[0] ?? text;
  };
}
