import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ActionView, IncomeView } from '../../../../../ledger/actions.js';
import { post } from '../../lib/api.js';
import { figure, NONE, period } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { useSession } from '../../lib/session.js';
import { MOVEMENTS } from '../../lib/words.js';
import { AskFirst } from '../../parts/ask-first.js';
import { CsvButton } from '../../parts/download.js';
import { Card, StatusBadge } from '../../parts/layout.js';
import { PagedTable, withNote } from '../../parts/table.js';

/** What a dividend or a split gives for one share. */
export function perShare({ kind, per_share, ratio }: ActionView): string {
  return kind === 'split'
    ? t(`${ratio} new for 1 old`, `1 份折为 ${ratio} 份`)
    : t(`¥${per_share} a share`, `每份 ¥${per_share}`);
}

export function termsOf(action: ActionView): JSX.Element {
  return withNote(word(MOVEMENTS, action.kind), perShare(action));
}

export function Actions({ productId }: { productId: string }): JSX.Element {
  const mayWithdraw = useSession().may('operate');
  const path = `products/${productId}/actions`;
  const fund = fundLabel(productId);
  const [withdrawals, setWithdrawals] = useState(0);
  const withdraw = ({ status, ex_date }: ActionView): JSX.Element | false =>
    status === 'declared' && (
      <AskFirst
        key={ex_date}
        label={t('Withdraw', '撤回')}
        text={t(
          `Withdraw what goes ex on ${ex_date} in ${fund}? No holder will get it, unless it is imported again.`,
          `确定撤回 ${fund} 在 ${ex_date} 的分红或折算吗？除非重新导入，持有人将不会获得该权益。`,
        )}
        yes={t('Withdraw it', '确认撤回')}
        work={() => post(`${path}/${ex_date}/withdraw`)}
        onTried={() => setWithdrawals(withdrawals + 1)}
      />
    );
  return (
    <Card title={t('Dividends and splits', '分红与折算')}>
      <PagedTable<ActionView>
        path={path}
        size={10}
        version={withdrawals}
        empty={t('None has been declared.', '暂无分红或折算。')}
        columns={[
          [t('Ex-date', '除息／折算日'), (it) => it.ex_date],
          [t('Kind', '类型'), termsOf],
          [t('Pay date', '发放日'), (it) => it.pay_date ?? NONE],
          [t('NAV', '净值'), (it) => figure(it.nav), 'figure'],
          [t('Status', '状态'), (it) => <StatusBadge status={it.status} />],
          mayWithdraw && ['', withdraw, 'figure'],
        ]}
      />
    </Card>
  );
}

export function Income({ productId }: { productId: string }): JSX.Element {
  const path = `products/${productId}/income`;
  const days = ({ from, date }: IncomeView): JSX.Element =>
    withNote(period(from ?? date, date), !from && t('not accrued here', '不计入本账本'));
  return (
    <Card title={t('Income', '每日收益')} actions={<CsvButton path={path} name={`income-${productId}`} />}>
      <PagedTable<IncomeView>
        path={path}
        size={10}
        empty={t('No income has been imported yet.', '尚未导入收益。')}
        columns={[
          [t('Date', '日期'), days],
          [t('For 10,000 shares', '每万份收益'), (it) => figure(it.income_per_10000), 'figure'],
        ]}
      />
    </Card>
  );
}
