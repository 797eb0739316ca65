import type { JSX } from 'preact';
import type { CarryResult } from '../../../../../domain/kinds/carry/result.js';
import type { DividendResult } from '../../../../../domain/kinds/dividend/result.js';
import type { SplitResult } from '../../../../../domain/kinds/split/result.js';
import type { VisibleTransfer } from '../../../../responses/visible-result.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { distributorLabel } from '../../lib/names.js';
import { DIVIDEND_METHODS, TRANSFER_REASONS } from '../../lib/words.js';
import { Facts, type Fact } from '../../parts/layout.js';
import { CustomerLink, FundLink, GroupLink } from '../../parts/links.js';

/** The result of a group that is no trade. */
export type Movement = DividendResult | SplitResult | CarryResult | VisibleTransfer;

export function MovementFacts({ result }: { result: Movement }): JSX.Element {
  return <Facts of={[[t('Fund', '基金'), <FundLink id={result.product_id} />], ...factsOf(result)]} />;
}

function factsOf(it: Movement): Fact[] {
  if ('lots' in it) return transferFacts(it);
  const holder: Fact[] = [
    [t('Customer', '客户'), <CustomerLink id={it.customer_id} />],
    [t('Distributor', '销售商'), distributorLabel(it.distributor_id)],
  ];
  if (it.kind === 'income') return [...holder, [t('Income through', '收益截止日'), it.date]];
  if (it.kind === 'split') return [...holder, [t('Ex-date', '折算日'), it.ex_date]];
  return [
    ...holder,
    [t('Ex-date', '除息日'), it.ex_date],
    [t('Method', '分红方式'), word(DIVIDEND_METHODS, it.method)],
    [t('Pay date', '发放日'), it.cash_paid !== '0.00' && it.pay_date],
    [t('Confirmation day', '确认日'), it.confirmed_at],
  ];
}

/** A customer is given nothing of the other party. */
function transferFacts(it: VisibleTransfer): Fact[] {
  const party = (id: string | undefined, distributorId = ''): JSX.Element | false =>
    id !== undefined && (
      <span>
        <CustomerLink id={id} /> · {distributorLabel(distributorId)}
      </span>
    );
  const otherSide = it.kind === 'transfer_out' ? it.receipt_id : it.transfer_id;
  return [
    [t('From', '转出方'), party(it.from_customer_id, it.distributor_id)],
    [t('To', '转入方'), party(it.to_customer_id, it.to_distributor_id)],
    [t('Shares', '份额'), figure(it.qty)],
    [t('Reason', '过户原因'), word(TRANSFER_REASONS, it.reason)],
    [t('Date', '过户日'), it.date],
    [t('Out of the freeze', '扣划的冻结'), it.freeze_id],
    [t('The other side', '对方记录'), it.status === 'completed' && otherSide && <GroupLink id={otherSide} />],
  ];
}
