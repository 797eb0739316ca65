import { z } from 'zod';
import { amountField, amountOrZeroField, ratioField, wholeNumber } from './fields.js';

export const DIFF_FEE_MODES = ['amount_diff', 'rate_diff', 'fee_diff'] as const;
export type DiffFeeMode = (typeof DIFF_FEE_MODES)[number];

/** A year. An account remembers its probing legs for this long. */
export const MAX_PROBE_WINDOW_MINUTES = 525_600;

/** The settings that decisions depend on. The catalog records them, so that every process decides alike. */
export const policySchema = z.object({
  CONVERT_NAV_STALE_DAYS: wholeNumber(0, 3650).default(3),
  // The ceiling keeps an immediate trade quick.
  CONVERT_BATCH_MAX_LOTS: wholeNumber(1, 3000).default(200),
  CONVERT_DIFF_FEE_MODE: z.enum(DIFF_FEE_MODES).default('amount_diff'),
  CONVERT_CONFIRM_OFFSET_DAYS: wholeNumber(0, 30).default(1),
  CONVERT_COMPENSATE_SLA_HOURS: wholeNumber(0, 8760).default(24),
  CONVERT_ALLOW_IMMEDIATE: z.stringbool().default(true),
  RISK_LARGE_AMOUNT: amountField.default('500000.00'),
  RISK_DAILY_TOTAL: amountField.default('500000.00'),
  RISK_FREQ_COUNT: wholeNumber(1, 1e9).default(3),
  RISK_PROBE_COUNT: wholeNumber(1, 1e9).default(3),
  RISK_PROBE_WINDOW_MINUTES: wholeNumber(1, MAX_PROBE_WINDOW_MINUTES).default(5),
  RISK_PROBE_AMOUNT: amountField.default('400000.00'),
  RISK_SMALL_COUNT: wholeNumber(1, 1e9).default(3),
  RISK_SMALL_AMOUNT: amountField.default('10000.00'),
  RISK_CONCENTRATION_RATIO: ratioField.default('0.8000'),
  RISK_CONCENTRATION_FLOOR: amountOrZeroField.default('100000.00'),
  RISK_AML_DEFAULT_THRESHOLD: ratioField.default('0.8500'),
});

export type Policy = Readonly<z.output<typeof policySchema>>;

export const DEFAULT_POLICY: Policy = policySchema.parse({});
