import type { JSX } from 'preact';
import type { RedemptionTier } from '../../../../../domain/catalog/events.js';
import type { ProductView } from '../../../../../ledger/products.js';
import { days, percent, yuan } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { HOLDER_TYPES } from '../../lib/words.js';
import { Table } from '../../parts/table.js';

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

/** Whichever schedules are given: all of a fund's, or those that a change replaces. */
export function Fees({ fund }: { fund: Partial<ProductView> }): JSX.Element {
  const { redemption_fees, subscription_fees = [] } = fund;
  const byHolder = Object.entries(fund.redemption_fees_by_holder_type ?? {});
  const title = t('Redemption fee', '赎回费率');
  return (
    <>
      {redemption_fees && (redemption_fees.length > 0 || byHolder.length === 0) && (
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
