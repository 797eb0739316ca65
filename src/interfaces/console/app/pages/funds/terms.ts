import type { ProductView } from '../../../../../ledger/products.js';
import { days, figure, percent, yuan } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { DIVIDEND_METHODS, PRODUCT_TYPES, ROUNDINGS, TOP_UPS } from '../../lib/words.js';
import type { Fact } from '../../parts/layout.js';

/** Every fund has the same list, in which a term that does not apply is false or undefined. */
export function termFacts(fund: ProductView): Fact[] {
  const limit = (value: string, format: (value: string) => string = figure): string =>
    /[1-9]/.test(value) ? format(value) : t('None', '不限');
  const rest =
    fund.min_hold_action === 'force_redeem' ? t('Redeemed', '强制赎回') : t('Taken along', '一并转出');
  return [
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
    [t('Shares are', '份额取整'), word(ROUNDINGS, fund.share_rounding)],
    [t('Confirmation', '确认日'), fund.confirm_days !== null && `T+${fund.confirm_days}`],
    [t('Top-up formula', '补差方式'), fund.diff_fee_mode !== null && word(TOP_UPS, fund.diff_fee_mode)],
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
  ];
}

function lockOf({ lock_months, lock_days }: ProductView): string | false {
  if (lock_months > 0)
    return t(lock_months === 1 ? '1 month' : `${lock_months} months`, `${lock_months} 个月`);
  return lock_days > 0 && days(lock_days);
}
