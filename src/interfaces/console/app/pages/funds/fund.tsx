import type { JSX } from 'preact';
import type { ProductView } from '../../../../../ledger/products.js';
import { days, figure, percent, yuan } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { PRODUCT_TYPES } from '../../lib/words.js';
import { Card, Facts, Page } from '../../parts/layout.js';
import { Loaded } from '../../parts/states.js';
import { Table } from '../../parts/table.js';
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
        </Page>
      )}
    </Loaded>
  );
}

function Terms({ fund }: { fund: ProductView }): JSX.Element {
  const minimum = (qty: string): string => (qty === '0.00' ? t('None', '不限') : figure(qty));
  const rest =
    fund.min_hold_action === 'force_redeem' ? t('Redeemed', '强制赎回') : t('Taken along', '一并转出');
  return (
    <Facts
      of={[
        [t('Company', '基金公司'), fund.fund_company],
        [t('Registrar', '登记机构'), fund.ta_code],
        [t('Type', '类型'), word(PRODUCT_TYPES, fund.product_type)],
        [t('Risk', '风险等级'), fund.risk_level],
        [
          t('Subscription rate', '申购费率'),
          fund.subscription_fees.length === 0 && percent(fund.subscribe_fee_rate),
        ],
        [t('Minimum redemption', '最低赎回份额'), minimum(fund.min_redeem_qty)],
        [t('Minimum holding', '最低保留份额'), minimum(fund.min_hold_qty)],
        [t('A smaller rest is', '低于保留份额时'), fund.min_hold_qty !== '0.00' && rest],
        [
          t('Shares are', '份额取整'),
          fund.share_rounding === 'down' ? t('Cut to 0.01', '截位') : t('Rounded half up', '四舍五入'),
        ],
        [t('Confirmation', '确认日'), fund.confirm_days !== null && `T+${fund.confirm_days}`],
        [t('Top-up formula', '补差方式'), fund.diff_fee_mode ?? undefined],
      ]}
    />
  );
}

function range(from: string, to: string | undefined): string {
  if (to !== undefined && !/[1-9]/.test(from)) return t(`Under ${to}`, `不足 ${to}`);
  return to === undefined
    ? t(`${from} or more`, `${from}及以上`)
    : t(`${from} to under ${to}`, `${from}至不足 ${to}`);
}

function Fees({ fund: { redemption_fees, subscription_fees } }: { fund: ProductView }): JSX.Element {
  return (
    <>
      <Table
        rows={redemption_fees}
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
          [t('Redemption fee', '赎回费率'), (it) => percent(it.rate), 'figure'],
          [t('Kept by the fund', '计入基金资产'), (it) => percent(it.to_fund_ratio), 'figure'],
        ]}
      />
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
