import type { ProductTerms } from '../../../../domain/catalog/events.js';
import type { Unsuitability } from '../../../../domain/kinds/trade/events.js';
import { FILE_KINDS } from '../pages/files/kinds.js';
import { figure, instant, NONE, percent } from './format.js';
import { t, word, type Vocabulary } from './language.js';
import { distributorLabel } from './names.js';
import * as words from './words.js';

const UNSUITABLE: Vocabulary<Unsuitability['reason']> = {
  not_assessed: ['No risk assessment', '未做风险测评'],
  assessment_expired: ['The risk assessment has expired', '风险测评已过期'],
  risk_level_too_high: ['The fund’s risk is above the customer’s', '基金风险高于客户的承受能力'],
};

const REMAINDERS: Vocabulary<ProductTerms['min_hold_action']> = {
  force_transfer: ['The rest is taken along', '强制全转'],
  force_redeem: ['The rest is redeemed', '强制赎回'],
};

/** The fields that hold a code. */
const CODES: Readonly<Record<string, Vocabulary>> = {
  CONVERT_DIFF_FEE_MODE: words.TOP_UPS,
  decision: words.ALERT_STATUSES,
  diff_fee_mode: words.TOP_UPS,
  dividend_method: words.DIVIDEND_METHODS,
  error_code: words.ERRORS,
  holder_type: words.HOLDER_TYPES,
  kind: { ...words.MOVEMENTS, ...FILE_KINDS },
  method: words.DIVIDEND_METHODS,
  min_hold_action: REMAINDERS,
  on_large_redemption: words.ON_LARGE_REDEMPTION,
  product_type: words.PRODUCT_TYPES,
  reason: { ...UNSUITABLE, ...words.TRANSFER_REASONS, ...words.MOVES },
  rule: words.RULES,
  rules: words.RULES,
  share_rounding: words.ROUNDINGS,
  status: words.ACCOUNT_STATUSES,
  step: words.STEPS,
  trade_type: words.TRADE_TYPES,
};

const QUANTITY = /(^|_)(qty|amount|fee|income|total|floor)$|^cash_/i;
const RATE = /(^|_)(rate|threshold)$|^to_fund_ratio$|_RATIO$/i;
const INSTANT = /^(applied_at|applies_from|frozen_at|released_at)$/;

/** One value of an audit entry, as the other pages would show it. */
export function detailValue(field: string, value: string | number | boolean | null): string {
  if (value === null) return NONE;
  if (typeof value === 'boolean') return value ? t('Yes', '是') : t('No', '否');
  const text = String(value);
  if (Object.hasOwn(CODES, field)) return word(CODES[field] as Vocabulary, text);
  if (/distributor_ids?$/.test(field)) return distributorLabel(text);
  if (INSTANT.test(field)) return instant(text);
  if (RATE.test(field)) return percent(text);
  return QUANTITY.test(field) ? figure(text) : text;
}
