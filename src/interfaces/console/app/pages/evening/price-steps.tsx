import type { JSX } from 'preact';
import type { Evening } from '../../../../../features/evening/schemas.js';
import { figure, NONE } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { href } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { Badge, StatusBadge } from '../../parts/layout.js';
import { fundColumn, ImportLink } from '../../parts/links.js';
import { Table, withNote } from '../../parts/table.js';
import { termsOf } from '../funds/actions.js';
import { Step, type StepProps } from './step.js';

// The steps that are about the funds: what they are worth, what goes ex, and their income.

export function NavsStep({ evening }: StepProps): JSX.Element {
  const { date, navs } = evening;
  const { expected, missing, missing_income } = navs;
  const [all, lacking] = [figure(expected), missing.length + missing_income.length];
  const have = figure(expected - lacking);
  return (
    <Step
      step="navs"
      evening={evening}
      lead={
        expected === 0
          ? t('No fund needs a NAV for this day.', '当日没有基金需要净值。')
          : t(
              `Of the ${all} funds that have shares or orders, ${have} have their NAV or income for ${date}.`,
              `有份额或申请的基金共 ${all} 只，其中 ${have} 只已有 ${date} 的净值或收益。`,
            )
      }
      actions={
        <>
          {missing.length > 0 && <ImportLink kind="navs" label={t('Import NAVs', '导入净值')} />}
          {missing_income.length > 0 && <ImportLink kind="income" label={t('Import income', '导入收益')} />}
        </>
      }
    >
      <Table
        name="navs"
        rows={[
          ...missing
            .toSorted((a, b) => b.orders - a.orders)
            .map(({ product_id, orders, due_on }) => ({
              product_id,
              lacks: withNote(
                t('The NAV', '净值'),
                due_on > date &&
                  t(`It confirms later, and needs it on ${due_on}`, `该基金确认较晚，${due_on} 导入即可`),
              ),
              orders: figure(orders),
            })),
          ...missing_income.map(({ product_id, published_through: last }) => ({
            product_id,
            lacks: withNote(
              t('The income', '每万份收益'),
              last && t(`It is in through ${last}`, `已导入至 ${last}`),
            ),
            orders: NONE,
          })),
        ]}
        columns={[
          fundColumn(),
          [t('Lacks', '缺少'), (it) => it.lacks],
          [t('Orders that wait', '等待的申请'), (it) => it.orders, 'figure'],
        ]}
      />
    </Step>
  );
}

export function ActionsStep({ evening }: StepProps): JSX.Element {
  const { state, items } = evening.actions;
  return (
    <Step
      step="actions"
      evening={evening}
      lead={
        state === 'done'
          ? t('Every holding has had these.', '所有持仓均已处理。')
          : items.length > 0
            ? t(
                'Check these against the announcements. The run gives them, before the orders.',
                '请与基金公告核对。下一步执行确认时，先处理这些分红与折算，再确认申请。',
              )
            : t(
                'Nothing is declared for this day. If something goes ex, declare it before the run.',
                '当日没有已登记的分红或折算。如有，请在执行确认前导入。',
              )
      }
      actions={<a href={href('actions')}>{t('Declare or withdraw', '登记或撤回')}</a>}
    >
      <Table
        name="actions"
        rows={items}
        columns={[
          fundColumn(),
          [t('Ex-date', '除权除息日'), (it) => it.ex_date],
          [t('Kind', '类型'), termsOf],
          [t('Status', '状态'), (it) => <StatusBadge status={it.status} />],
        ]}
      />
    </Step>
  );
}

export function CarryStep({ evening }: StepProps): JSX.Element {
  const { funds } = evening.carry;
  return (
    <Step
      step="carry"
      evening={evening}
      lead={
        funds.length === 0
          ? t('No fund accrues income.', '没有按日计提收益的货币基金。')
          : t(
              'A carry is due once a month has ended. The ledger does not know of a contract that carries more often.',
              '每月收益导入齐全后列为待办。若基金合同约定更频繁的结转，账本不会提醒，请自行办理。',
            )
      }
    >
      <Carries funds={funds} />
    </Step>
  );
}

export function Carries({ funds }: { funds: Evening['carry']['funds'] }): JSX.Element {
  const mayOperate = useSession().may('operate');
  const due = ({ product_id, due_through: date }: (typeof funds)[number]): JSX.Element | string => {
    if (date === null) return NONE;
    const label = t(`Carry through ${date}`, `结转至 ${date}`);
    return mayOperate ? <a href={href('carry', { date, product_id })}>{label}</a> : label;
  };
  return (
    <Table
      name="carries"
      rows={funds}
      columns={[
        fundColumn(),
        [
          t('Last carry', '上次结转至'),
          (it) => (
            <>
              {it.carried_through ?? NONE}{' '}
              {!it.is_finished && <Badge tone="warn">{t('Not every holding', '尚有持仓未结转')}</Badge>}
            </>
          ),
        ],
        [t('Due', '待办'), due],
      ]}
    />
  );
}
