import { messages } from '../../messages/define.js';

export const say = messages('fundTerms', {
  from: ['From {date}:', '{date} 起：'],
  redemptionFees: ['Redemption fees', '赎回费率'],
  holderFees: ['Redemption fees for an {holder_type}', '赎回费率（{holder_type}）'],
  subscriptionFees: ['Subscription fees', '申购费率'],
  closed: ['{year}: closed at weekends, and on {days}.', '{year} 年：除周末外，{days} 休市。'],
  neverClosed: ['{year}: closed only at weekends.', '{year} 年：仅周末休市。'],
  uncovered: [
    'Nothing is known yet of {count|weekday|weekdays} from {from} to {to}.',
    '{from} 至 {to} 之间有 {count} 个工作日尚未确定。',
  ],
  noCalendar: {
    cli: [
      'There is no calendar yet. Load one with "fund-ledger import calendar".',
      '尚无交易日历，请运行“fund-ledger import calendar”导入。',
    ],
  },
});
