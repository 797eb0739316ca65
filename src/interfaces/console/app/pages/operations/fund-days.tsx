import type { JSX } from 'preact';
import type { ConfirmationReport } from '../../../../../features/day-end/run-report.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { Checkbox } from '../../parts/forms.js';
import { Badge } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';

export type Ratios = Readonly<Record<string, string>>;

type FundDay = ConfirmationReport['days'][number];

interface Props {
  readonly report: ConfirmationReport;
  readonly ratios: Ratios;
  readonly onRatios: (ratios: Ratios) => void;
  readonly force: boolean;
  readonly onForce: (force: boolean) => void;
}

/** Each fund's day, the large ones first. A preview asks for their ratios. */
export function FundDays({ report, ratios, onRatios, force, onForce }: Props): JSX.Element {
  const { dry_run, days } = report;
  const large = days.filter(({ is_large }) => is_large);
  const earlier = large.find(({ date }) => date < report.date)?.date;
  const ratioOf = ({ product_id: id, date, is_large, ratio }: FundDay): JSX.Element | string =>
    dry_run && date === report.date && (is_large || force || ratios[id]) ? (
      <input
        aria-label={`${t('Ratio', '确认比例')} ${id}`}
        inputMode="decimal"
        placeholder={ratio}
        value={ratios[id] ?? ''}
        onInput={(event) => onRatios({ ...ratios, [id]: event.currentTarget.value.trim() })}
      />
    ) : (
      ratio
    );
  return (
    <>
      {dry_run && large.length > 0 && (
        <Notice tone="warn">
          {earlier
            ? t(
                `${earlier} had large redemptions. To give that day a ratio, confirm it first.`,
                `${earlier} 发生巨额赎回。如需按比例确认，请先单独确认该日。`,
              )
            : t(
                'Large redemptions are paid in full. To confirm only a part, give the fund a ratio and preview again.',
                '发生巨额赎回，默认全额确认。如需部分确认，请填写该基金的确认比例并重新预览。',
              )}
        </Notice>
      )}
      <Table
        rows={[...large, ...days.filter(({ is_large }) => !is_large)]}
        columns={[
          [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />],
          [t('NAV', '净值'), (it) => withNote(it.nav, it.date), 'figure'],
          [t('Outstanding', '上日总份额'), (it) => figure(it.outstanding_qty), 'figure'],
          [t('Net redemption', '净赎回份额'), (it) => figure(it.net_redemption_qty), 'figure'],
          [
            t('Large', '巨额赎回'),
            (it) => (it.is_large ? <Badge tone="warn">{t('Yes', '是')}</Badge> : t('No', '否')),
          ],
          [t('Ratio', '确认比例'), ratioOf, 'figure'],
        ]}
      />
      {dry_run && days.length > 0 && (
        <div class="options">
          <Checkbox
            label={t(
              'Force a ratio, because this ledger holds only a part of the fund',
              '本账本仅登记该基金的部分份额，强制使用确认比例',
            )}
            checked={force}
            onChange={onForce}
          />
        </div>
      )}
    </>
  );
}
