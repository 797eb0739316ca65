import { describe } from '../../features/audit/findings.js';
import type { Discrepancy } from '../../features/audit/schemas.js';
import { inWords } from './voice.js';
import { say } from './wording.js';

/** Each discrepancy, above the command that mends it. */
export function describeAll(discrepancies: readonly Discrepancy[]): string[] {
  return [...new Set(discrepancies.map(({ mend }) => mend))].map((mend) => {
    const lines = discrepancies.filter((one) => one.mend === mend).map((one) => inWords(describe(one)));
    return [...lines.map((line) => line.replaceAll('\n', '\\n')), inWords(say.toMend({ mend }))].join('\n');
  });
}
