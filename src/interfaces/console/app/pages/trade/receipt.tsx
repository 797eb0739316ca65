import type { JSX } from 'preact';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import { askedFor, figure, yuan } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { href } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { GROUP_STATUSES, TRADE_TYPES } from '../../lib/words.js';
import { Card, Facts, type Fact } from '../../parts/layout.js';
import { focus } from '../../parts/question.js';
import { fundIdsOf } from '../group/groups.js';
import { Headline } from '../group/sheet.js';
import { OrderDates } from './quote.js';

export function Receipt({ result }: { result: GroupResult }): JSX.Element {
  const { may } = useSession();
  const { status, customer_id: customer, distributor_id: distributor } = result;
  const titles: Partial<Record<typeof status, string>> = {
    completed: t('Trade completed', '交易成功'),
    pending: t('Order placed', '下单成功'),
  };
  const asked = [
    word(TRADE_TYPES, result.trade_type),
    fundIdsOf(result).map(fundLabel).join(' → '),
    askedFor(result.requested_qty, result.amount),
  ];
  return (
    <Card title={titles[status] ?? word(GROUP_STATUSES, status)} lead={asked.join(t(', ', '，'))}>
      {status === 'completed' && (
        <>
          <Headline figures={result} />
          <Facts of={factsOf(result)} />
        </>
      )}
      {status === 'pending' && <OrderDates order={result} />}
      <div class="actions">
        <a class="button" ref={focus} href={href(`trades/${result.group_id}`)}>
          {may('audit') ? t('See the audit sheet', '查看审计明细') : t('See the details', '查看详情')}
        </a>
        <a class="button quiet" href={href('trade', { customer, distributor })}>
          {t('Another trade', '继续交易')}
        </a>
        <a class="button quiet" href={href(`accounts/${customer}`)}>
          {t('Back to the account', '返回账户')}
        </a>
      </div>
    </Card>
  );
}

/** A figure that this type of trade lacks is left out. */
function factsOf(result: GroupResult): Fact[] {
  const { actual_qty, forced_redeem: forced, out_nav, in_nav } = result;
  const money = (amount: string | undefined): string | undefined => amount && yuan(amount);
  return [
    [t('Shares out', '转出／赎回份额'), actual_qty && `${figure(actual_qty)} × ${out_nav}`],
    [t('Redemption fee', '赎回费'), money(result.redeem_fee)],
    [t('Also redeemed', '另强制赎回'), forced ? `${figure(forced.qty)} × ${out_nav}` : undefined],
    [t('Its fee', '强制赎回费'), money(forced?.redeem_fee)],
    [t('Income paid', '结付收益'), money(result.income_paid)],
    [t('Top-up fee', '补差费'), money(result.diff_fee)],
    [t('Subscription fee', '申购费'), money(result.subscribe_fee)],
    [t('Bought for', '买入净额'), in_nav && `${yuan(result.in_amount)} ÷ ${in_nav}`],
    [t('Trade date', '交易日'), result.trade_date],
    [t('Confirmation day', '确认日'), result.confirmed_at],
    [t('Unlocks on', '解锁日'), result.unlocks_on],
  ];
}
