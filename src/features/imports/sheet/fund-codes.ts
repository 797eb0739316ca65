import { ambiguousCode } from './problems.js';

/** The six digits of a fund code that may have lost its zeros, or gained a market's suffix. */
export function sixDigitCode(text: string): string | undefined {
  return /^(\d{1,6})(\.(OF|SH|SZ|0))?$/i.exec(text)?.[1]?.padStart(6, '0');
}

/** The fund code that a product id is, or ends in. */
export function codeIn(productId: string): string | undefined {
  return sixDigitCode(productId) ?? /\D(\d{6})$/.exec(productId)?.[1];
}

/**
 * Finds the fund that a file means: `3095` and `003095.OF` both stand for `003095` or `PROD-003095`.
 * An exact id always wins, and a code that matches no fund comes back as it is.
 */
export function fundFinder(productIds: Iterable<string>): (code: string) => string {
  const known = new Set(productIds);
  const byCode = new Map<string, string[]>();
  for (const id of known) {
    const code = codeIn(id);
    if (code !== undefined) byCode.set(code, [...(byCode.get(code) ?? []), id]);
  }
  return (text) => {
    if (known.has(text)) return text;
    const matches = byCode.get(sixDigitCode(text) ?? '') ?? [];
    if (matches.length > 1) throw ambiguousCode(matches);
    return matches[0] ?? text;
  };
}
