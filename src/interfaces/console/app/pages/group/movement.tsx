import type { JSX } from 'preact';
import type { CarryResult } from '../../../../../domain/kinds/carry/result.js';
import type { DividendResult } from '../../../../../domain/kinds/dividend/result.js';
import type { SplitResult } from '../../../../../domain/kinds/split/result.js';
import type { VisibleTransfer } from '../../../../responses/visible-result.js';
import { figure, NONE } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { DIVIDEND_METHODS, distributorLabel, TRANSFER_REASONS } from '../../lib/words.js';
import { Facts, type Fact } from '../../parts/layout.js';
import { CustomerLink, FundLink, GroupLink } from '../../parts/links.js';
import { Table } from '../../parts/table.js';
import { Steps } from './sheet.js';
import type { Step } from './steps.js';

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

/** Where `recorded` differs from `result`, both are shown. */
export function MovementSheet({
  result,
  recorded,
}: {
  result: Movement;
  recorded?: object | null;
}): JSX.Element {
  return (
    <div class="sheet">
      <Table
        rows={'lots' in result ? result.lots : []}
        columns={[
          [t('Lot', '批次'), (lot) => <span class="id">{lot.lot_id}</span>],
          [t('Confirmed', '确认日'), (lot) => lot.confirmed_at],
          [t('Unlocks on', '解锁日'), (lot) => lot.unlocks_on ?? NONE],
          [t('Shares', '份额'), (lot) => figure(lot.qty), 'figure'],
        ]}
      />
      <Steps steps={stepsOf(result)} figures={result} recorded={recorded} />
    </div>
  );
}

function stepsOf(it: Movement): Step<string>[] {
  if ('lots' in it) {
    return [
      ['qty', t('Shares', '份额'), t('Oldest first, with no fee', '先进先出，不收费用')],
      ['cost_amount', t('Cost', '持仓成本'), t('Their part of the holding’s cost', '按份额比例转移')],
    ];
  }
  if (it.kind === 'income') {
    return [
      ['income', t('Unpaid income', '未付收益'), t(`Through ${it.date}`, `截至 ${it.date}`)],
      ['qty', t('New shares', '结转份额'), t('At 1.0000', '按 1.0000 结转')],
      ['cash_paid', t('Paid in cash', '现金支付'), t('If the holding has no shares', '已无份额时支付')],
      [
        'unpaid_income',
        t('Still unpaid', '剩余未付'),
        t('A loss that no free shares cover', '可用份额不足以抵扣的负收益'),
      ],
    ];
  }
  const entitled: Step<string> = [
    'entitled_qty',
    t('Entitled shares', '权益份额'),
    t(`Held before ${it.ex_date}`, `${it.ex_date} 之前持有`),
  ];
  if (it.kind === 'split')
    return [
      entitled,
      ['new_qty', t('Shares after it', '折算后份额'), `${figure(it.entitled_qty)} × ${it.ratio}`],
    ];
  const reinvested = figure(it.reinvested_amount);
  return [
    entitled,
    ['amount', t('Dividend', '红利'), `${figure(it.entitled_qty)} × ${it.per_share}`],
    [
      'reinvested_amount',
      t('Reinvested', '再投资金额'),
      t('By choice, and always for frozen shares', '按分红方式；冻结份额的红利一律再投资'),
    ],
    ['cash_paid', t('Paid in cash', '现金红利'), `${figure(it.amount)} − ${reinvested}`],
    ['reinvested_qty', t('New shares', '再投资份额'), `${reinvested} ÷ ${it.nav}`],
  ];
}
