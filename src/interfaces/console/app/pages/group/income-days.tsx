import type { JSX } from 'preact';
import type { IncomeWorking } from '../../../../../features/audit/schemas.js';
import { figure, period } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { Card, Facts } from '../../parts/layout.js';
import { Table } from '../../parts/table.js';

/** How the income that a carry or a trade settled came about. */
export function IncomeDays({ working }: { working: IncomeWorking }): JSX.Element {
  return (
    <Card
      title={t('Income, day by day', '每日收益明细')}
      lead={t(
        'Each is the base × the income for 10,000 shares ÷ 10,000, cut to the cent.',
        '收益 = 计提基数 × 每万份收益 ÷ 10,000，截位到分。',
      )}
    >
      <Facts
        of={[
          [t('Unpaid before', '期初未付收益'), figure(working.unpaid_before)],
          [t('Paid by earlier trades', '此前交易已结付'), figure(working.paid_by_trades)],
          [t('Unpaid income', '未付收益'), figure(working.unpaid_income)],
        ]}
      />
      <Table
        rows={working.days}
        columns={[
          [t('Date', '日期'), ({ from, date }) => period(from, date)],
          [t('Earning shares', '计息份额'), (it) => figure(it.earning_qty), 'figure'],
          [t('Base', '计提基数'), (it) => figure(it.base), 'figure'],
          [t('For 10,000 shares', '每万份收益'), (it) => figure(it.income_per_10000), 'figure'],
          [t('Income', '收益'), (it) => figure(it.income), 'figure'],
        ]}
      />
    </Card>
  );
}
