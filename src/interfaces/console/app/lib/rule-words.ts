import type { RuleHit, RuleId } from '../../../../domain/kinds/alert/events.js';
import { percent, yuan } from './format.js';
import { t } from './language.js';
import { fundLabel } from './names.js';

type Finding = (observed: string, threshold: string, fund: string) => string;

const FINDINGS: Record<RuleId, Finding> = {
  'RISK-001': (amount, limit) =>
    t(
      `A trade of ${yuan(amount)} reaches the threshold of ${yuan(limit)}.`,
      `单笔交易 ${yuan(amount)}，达到 ${yuan(limit)} 的阈值。`,
    ),
  'RISK-002': (total, limit) =>
    t(
      `The day’s trades come to ${yuan(total)}, and the threshold is ${yuan(limit)}.`,
      `当日累计交易 ${yuan(total)}，达到 ${yuan(limit)} 的阈值。`,
    ),
  'RISK-003': (count, limit, fund) =>
    t(
      `Trades in ${fund} that day: ${count}. The threshold is ${limit}.`,
      `当日交易 ${fund} 共 ${count} 笔，达到 ${limit} 笔的阈值。`,
    ),
  'RISK-004': (count, limit) =>
    t(
      `Trades just below the large amount, in quick succession: ${count}. The threshold is ${limit}.`,
      `短时间内有 ${count} 笔交易略低于大额标准，达到 ${limit} 笔的阈值。`,
    ),
  'RISK-005': (count, limit) =>
    t(
      `Small trades before a large one that day: ${count}. The threshold is ${limit}.`,
      `当日在 ${count} 笔小额交易之后出现大额交易，达到 ${limit} 笔的阈值。`,
    ),
  'RISK-006': (part, limit) =>
    t(
      `R4 and R5 funds are ${percent(part)} of the portfolio, and the threshold is ${percent(limit)}.`,
      `R4、R5 基金占持仓市值的 ${percent(part)}，达到 ${percent(limit)} 的阈值。`,
    ),
  'R-02': (level, customer, fund) =>
    t(
      `${fund} is rated ${level}, and ${standingOf(customer)}.`,
      `${fund} 的风险等级为 ${level}，而${standingOf(customer)}。`,
    ),
  AML: (likeness, limit) =>
    t(
      `The customer’s name is ${percent(likeness)} like one on the watch list, and the threshold is ${percent(limit)}.`,
      `客户姓名与监控名单的相似度为 ${percent(likeness)}，达到 ${percent(limit)} 的阈值。`,
    ),
};

/** What a rule found, in a sentence. */
export function findingOf(hit: RuleHit): string {
  return FINDINGS[hit.rule](hit.observed, hit.threshold, hit.product_id ? fundLabel(hit.product_id) : '');
}

function standingOf(level: string): string {
  if (level === 'not_assessed') return t('the customer has no risk assessment', '客户尚未做风险测评');
  if (level === 'assessment_expired')
    return t('the customer’s risk assessment has expired', '客户的风险测评已过期');
  return t(`the customer is ${level}`, `客户的风险承受能力为 ${level}`);
}
