import type { JSX } from 'preact';
import type { ConfirmationReport } from '../../../../../features/day-end/run-report.js';
import { figure, percent } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { readRate } from '../../lib/numbers.js';
import { Checkbox } from '../../parts/forms.js';
import { Badge } from '../../parts/layout.js';
import { fundColumn } from '../../parts/links.js';
import { advice, NumberInput } from '../../parts/number-input.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote, type Column } from '../../parts/table.js';

export type FundDay = ConfirmationReport['days'][number];

export interface Choice {
  /** By fund, as they were typed. */
  readonly ratios: Readonly<Record<string, string>>;
  readonly force: boolean;
}

export const NO_CHOICE: Choice = { ratios: {}, force: false };

export function isUndecided({ is_large, ratio_source }: FundDay): boolean {
  return is_large && ratio_source === 'default';
}

function figureColumns(): Column<FundDay>[] {
  const net = ({ net_redemption_qty, is_large }: FundDay): JSX.Element => (
    <>
      {is_large && <Badge tone="warn">{t('Large', '巨额赎回')}</Badge>} {figure(net_redemption_qty)}
    </>
  );
  return [
    [t('Outstanding', '上日总份额'), (it) => figure(it.outstanding_qty), 'figure'],
    [t('Net redemption', '净赎回份额'), net, 'figure'],
  ];
}

/** Asks for the ratio of each large day that is not fixed yet. One that has been typed stays in view. */
export function RatioChoices(props: {
  date: string;
  days: readonly FundDay[];
  choice: Choice;
  onChoice: (choice: Choice) => void;
}): JSX.Element {
  const { date, choice, onChoice } = props;
  const { ratios, force } = choice;
  const days = props.days.filter((day) => day.date === date);
  const open = days.filter(({ ratio_source }) => ratio_source !== 'fixed');
  const asked = days.filter(
    (day) => ratios[day.product_id] || (open.includes(day) && (day.is_large || force)),
  );
  const type = (id: string, typed: string): void => onChoice({ force, ratios: { ...ratios, [id]: typed } });
  const ratioField = ({ product_id: id }: FundDay): JSX.Element => (
    <div class="actions" key={id}>
      <NumberInput
        bare
        rate
        label={`${t('Ratio', '确认比例')} ${id}`}
        value={ratios[id]}
        onChange={(typed) => type(id, typed)}
      />
      <button type="button" class="quiet" onClick={() => type(id, '100%')}>
        {t('In full', '全额确认')}
      </button>
    </div>
  );
  return (
    <>
      {open.some(({ is_large }) => is_large) && (
        <Notice tone="warn">
          {t(
            'These funds have large redemptions. Give the part of each order that is confirmed, such as 80%, or pay in full. The classes of a fund share one ratio.',
            '以下基金发生巨额赎回。请填写每笔申请的确认比例（如 80%），或选择全额确认。同一基金的各类份额共用一个比例。',
          )}
        </Notice>
      )}
      <Table<FundDay>
        rows={asked}
        columns={[fundColumn(), ...figureColumns(), [t('Ratio', '确认比例'), ratioField, 'text']]}
      />
      {Object.values(ratios).some((typed) => typed.trim() !== '' && readRate(typed) === undefined) && (
        <small>{advice(true)}</small>
      )}
      {(open.length > 0 || force) && (
        <Checkbox
          label={t(
            'Force a ratio, because this ledger holds only a part of the fund',
            '本账本仅登记该基金的部分份额，强制使用确认比例',
          )}
          checked={force}
          onChange={(checked) => onChoice({ ratios, force: checked })}
        />
      )}
    </>
  );
}

/** Every fund and day that a run fixes, with those that are large or cut first. */
export function FundDays({ days }: { days: readonly FundDay[] }): JSX.Element {
  const isNotable = ({ is_large, ratio }: FundDay): boolean => is_large || ratio.startsWith('0');
  const ratioOf = (day: FundDay): JSX.Element | string =>
    isUndecided(day)
      ? t('To be given', '待填写')
      : withNote(percent(day.ratio), day.ratio_source === 'fixed' && t('fixed already', '此前已定'));
  return (
    <Table<FundDay>
      rows={[...days.filter(isNotable), ...days.filter((day) => !isNotable(day))]}
      columns={[
        fundColumn(),
        [t('NAV', '净值'), (it) => withNote(it.nav, it.date), 'figure'],
        ...figureColumns(),
        [t('Ratio', '确认比例'), ratioOf, 'figure'],
      ]}
    />
  );
}
