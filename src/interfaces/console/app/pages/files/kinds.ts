import type { ImportKind } from '../../../../../features/imports/schemas.js';
import type { Vocabulary } from '../../lib/language.js';

export const FILE_KINDS: Vocabulary<ImportKind> = {
  navs: ['NAVs', '净值'],
  dividends: ['Dividends', '分红方案'],
  splits: ['Splits', '份额折算'],
  income: ['Money-fund income', '每万份收益'],
  products: ['Funds', '基金产品'],
  fees: ['Redemption fees', '赎回费率'],
  'subscription-fees': ['Subscription fees', '申购费率'],
  distributors: ['Distributors', '销售商'],
  customers: ['Customers', '客户'],
  lots: ['Opening lots', '期初批次'],
  holdings: ['Opening holdings', '期初持仓'],
  adjustments: ['Adjustments', '份额调整'],
  freezes: ['Freezes', '份额冻结'],
  'dividend-methods': ['Dividend methods', '分红方式'],
  calendar: ['Trading calendar', '交易日历'],
  watchlist: ['Watch list', '反洗钱名单'],
};

/** What `force` consents to, for the kinds that have such a check. */
export const FORCES: Vocabulary = {
  navs: [
    'That accepts a NAV that moves by more than 25%, closes today’s dealing early, or shows a dividend or split that is not declared, and a money fund’s NAV other than 1 or 100',
    '即接受波动超过 25% 的净值，提前截止今日交易的当日净值，含未公告分红或折算的净值，以及不等于 1 或 100 的货币基金净值',
  ],
  dividends: [
    'That accepts a dividend as large as the NAV, or an ex-date on or before a fixed day. It must not be in as adjustments already',
    '即接受不低于净值的分红，或不晚于已确认交易日的除息日（须未曾以份额调整方式入账）',
  ],
  income: [
    'That accepts today’s income before the cut-off, which closes today’s dealing early',
    '即接受截止时间前导入的当日收益（将提前截止今日交易）',
  ],
  products: [
    'That accepts income that accrues from a day that is fixed already',
    '即接受不晚于已确认交易日的收益起算日',
  ],
  holdings: [
    'That accepts holdings that would pay a new holder’s fee, or that are already loaded at direct',
    '即接受将按新持有收取赎回费的持仓，以及已在直销导入过的相同持仓',
  ],
  calendar: ['That accepts closures that last longer than any holiday', '即接受长于任何节假日的连续休市'],
  adjustments: [
    'That accepts dates before the fund’s last fixed day',
    '即接受早于该基金最近已确认交易日的日期',
  ],
};
