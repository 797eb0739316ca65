import type { FundReport } from '../../features/audit/questions/report.js';

/** The funds in which any of these figures is not zero. Most funds have no dividend or transfer in a period. */
export function fundsWithAny(funds: readonly FundReport[], figures: readonly string[]): FundReport[] {
  return funds.filter((fund) =>
    Object.entries(fund).some(
      ([name, value]) => name !== 'product_id' && figures.includes(name) && /[1-9]/.test(value),
    ),
  );
}
