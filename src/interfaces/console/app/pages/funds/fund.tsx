import type { JSX } from 'preact';
import type { RedemptionTier } from '../../../../../domain/catalog/events.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { days, figure, percent, yuan } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { DIVIDEND_METHODS, HOLDER_TYPES, PRODUCT_TYPES } from '../../lib/words.js';
import { Card, Facts, Page } from '../../parts/layout.js';
import { Loaded } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
import { Actions, Income } from './actions.js';
import { Openness } from './funds.js';
import { NavHistory } from './nav-history.js';

export function FundPage({ id }: { id: string }): JSX.Element {
  return (
    <Loaded from={useGet<ProductView>(`products/${id}`)}>
      {(fund) => (
        <Page
          title={fund.name}
          lead={
            <>
              <span class="id">{id}</span> <Openness fund={fund} />
            </>
          }
        >
          <NavHistory fund={fund} />
          <div class="columns">
            <Card title={t('Terms', '产品要素')}>
              <Terms fund={fund} />
            </Card>
            <Card title={t('Fees', '费率')}>
              <Fees fund={fund} />
            </Card>
          </div>
          {(fund.income_from !== null || fund.product_type === 'money') && <Income productId={id} />}
          {fund.income_from === null && <Actions productId={id} />}
        </Page>
      )}
    </Loaded>
  );
}

function Terms({ fund }: { fund: ProductView }): JSX.Element {
  const limit = (value: string, format: (value: string) => string = figure): string =>
    /[1-9]/.test(value) ? format(value) : t('None', '不限');
  const rest =
    fund.min_hold_action === 'force_redeem' ? t('Redeemed', '强制赎回') : t('Taken along', '一并转出');
  return (
    <Facts
      of={[
        [t('Company', '基金公司'), fund.fund_company],
        [t('Registrar', '登记机构'), fund.ta_code],
        [t('Type', '类型'), word(PRODUCT_TYPES, fund.product_type)],
        [t('Family', '所属基金'), fund.family_id ?? undefined],
        [t('Share class', '份额类别'), fund.share_class ?? undefined],
        [t('Risk', '风险等级'), fund.risk_level],
        [
          t('Subscription rate', '申购费率'),
          fund.subscription_fees.length === 0 && percent(fund.subscribe_fee_rate),
        ],
        [t('Minimum subscription', '最低申购金额'), limit(fund.min_purchase_amount, yuan)],
        [t('Daily purchase limit', '单日申购限额'), limit(fund.daily_purchase_limit, yuan)],
        [t('Lock', '锁定期'), lockOf(fund)],
        [t('Minimum redemption', '最低赎回份额'), limit(fund.min_redeem_qty)],
        [t('Minimum holding', '最低保留份额'), limit(fund.min_hold_qty)],
        [t('A smaller rest is', '低于保留份额时'), fund.min_hold_qty !== '0.00' && rest],
        [
          t('Shares are', '份额取整'),
          fund.share_rounding === 'down' ? t('Cut to 0.01', '截位') : t('Rounded half up', '四舍五入'),
        ],
        [t('Confirmation', '确认日'), fund.confirm_days !== null && `T+${fund.confirm_days}`],
        [t('Top-up formula', '补差方式'), fund.diff_fee_mode ?? undefined],
        [t('Large redemptions above', '巨额赎回比例'), limit(fund.large_redemption_threshold, percent)],
        [t('A NAV is stale after', '净值时效'), fund.nav_stale_days !== null && days(fund.nav_stale_days)],
        [
          t('Default dividend method', '默认分红方式'),
          fund.income_from === null && word(DIVIDEND_METHODS, fund.dividend_method),
        ],
        [t('Income accrues from', '收益起算日'), fund.income_from ?? undefined],
        [
          t('Unpaid income earns', '未付收益参与分配'),
          fund.income_from !== null && (fund.income_compounds ? t('Yes', '是') : t('No', '否')),
        ],
        [t('Subscriptions settle', '申购款交收'), `T+${fund.settle_purchase_days}`],
        [t('Redemptions settle', '赎回款交收'), `T+${fund.settle_redeem_days}`],
        [t('Conversions settle', '转换款交收'), `T+${fund.settle_convert_days}`],
        [t('Fixed through', '已确认至'), fund.fixed_through ?? undefined],
      ]}
    />
  );
}

function lockOf({ lock_months, lock_days }: ProductView): string | false {
  if (lock_months > 0)
    return t(lock_months === 1 ? '1 month' : `${lock_months} months`, `${lock_months} 个月`);
  return lock_days > 0 && days(lock_days);
}

function range(from: string, to: string | undefined): string {
  if (to !== undefined && !/[1-9]/.test(from)) return t(`Under ${to}`, `不足 ${to}`);
  return to === undefined
    ? t(`${from} or more`, `${from}及以上`)
    : t(`${from} to under ${to}`, `${from}至不足 ${to}`);
}

function RedemptionFees({ tiers, title }: { tiers: readonly RedemptionTier[]; title: string }): JSX.Element {
  return (
    <Table
      rows={tiers}
      empty={t(
        'It has no redemption fees yet, so its shares cannot be sold.',
        '尚未导入赎回费率，暂不能赎回或转出。',
      )}
      columns={[
        [
          t('Held for', '持有期'),
          (it) =>
            range(days(it.min_hold_days), it.max_hold_days === null ? undefined : days(it.max_hold_days)),
        ],
        [title, (it) => percent(it.rate), 'figure'],
        [t('Kept by the fund', '计入基金资产'), (it) => percent(it.to_fund_ratio), 'figure'],
      ]}
    />
  );
}

function Fees({ fund }: { fund: ProductView }): JSX.Element {
  const { redemption_fees, subscription_fees } = fund;
  const byHolder = Object.entries(fund.redemption_fees_by_holder_type);
  const title = t('Redemption fee', '赎回费率');
  return (
    <>
      {(redemption_fees.length > 0 || byHolder.length === 0) && (
        <RedemptionFees tiers={redemption_fees} title={title} />
      )}
      {byHolder.map(([type, tiers]) => (
        <RedemptionFees key={type} tiers={tiers} title={`${title} · ${word(HOLDER_TYPES, type)}`} />
      ))}
      <Table
        rows={subscription_fees}
        columns={[
          [
            t('Amount', '申购金额'),
            (it) => range(yuan(it.min_amount), it.max_amount === null ? undefined : yuan(it.max_amount)),
          ],
          [
            t('Subscription fee', '申购费'),
            (it) => (it.rate === null ? yuan(it.flat_fee) : percent(it.rate)),
            'figure',
          ],
        ]}
      />
    </>
  );
}
