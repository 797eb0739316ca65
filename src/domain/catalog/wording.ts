import { messages } from '../../messages/define.js';

export const say = messages('catalog', {
  notAfterRun: [
    'is not after {date}, whose {kind} has been run. Put a mistake right with adjustments',
    '须晚于 {date}，该日的{kind}已执行。如有差错，请通过份额调整更正',
  ],
  dayHasAction: [
    'already has a {kind}, and a day has only one. Withdraw that first',
    '当日已有{kind}，同一天只能有一项权益分派，请先撤回原方案',
  ],
  noActionWithIncome: [
    'accrues income daily, so it has no {kind}. {>carry}',
    '该基金每日计提收益，不做{kind}。如需结转收益，请{>carry}',
  ],
  notTradingDay: ['{date} is not a trading day', '{date} 不是交易日'],
  unlessAdjusted: [
    'If the dividend is not in the books as adjustments already, {>forceImport}',
    '如该分红尚未以份额调整方式入账，请{>forceImport}',
  ],
  dealtInOldShares: ['Orders have been dealt in the old shares since', '此后已有申请按折算前的份额确认'],
  exDateFixed: ['is on or before {date}, which is fixed. {remedy}', '不晚于已锁定的交易日 {date}。{remedy}'],
  paidBeforeExDate: ['is before the ex-date', '不能早于除息日'],
  actionStands: ['The {kind} of {date} has been run, so it stands.', '{date} 的{kind}已执行，不能撤回。'],
  dayStaysOpen: ['It has been run, so the day stays open', '该方案已执行，当日不能改为休市日'],
  withdrawFirst: ['Withdraw that first, and declare it for another day', '请先撤回该方案，并改期登记'],
  closureOnExDate: [
    '{date} is the ex-date of a {kind} of {product_id}. {remedy}',
    '{date} 是基金 {product_id} {kind}的除权日。{remedy}',
  ],
  clockBeforeRun: [
    "{product_id} has run its {kind} of {date}, and this node's clock says {today}. Set the clock right.",
    '基金 {product_id} 已执行 {date} 的{kind}，而本节点的日期为 {today}，请校准时钟。',
  ],
  beforeRun: [
    '{date} is before the {kind} of {run_date}, which has been run. Date it on or after that day, and give the shares as they were then',
    '{date} 早于已执行的{kind}（{run_date}）。请将日期改为该日或之后，并按届时的份额填写',
  ],
  notCovered: [
    'The trading calendar does not cover {period}. {>importCalendar}.',
    '交易日历未覆盖 {period}，请{>importCalendar}。',
  ],
  productNotFound: [
    'There is no product {product_id}. Check the id, or import it.',
    '基金 {product_id} 不存在，请核对基金代码，或先导入该基金。',
  ],
  oneRatio: [
    '{product_id} and {other_id} are one family, which has one ratio',
    '{product_id} 与 {other_id} 是同一基金的不同份额类别，只能使用同一个确认比例',
  ],
  unlessPartOfFund: [
    '{why} If this ledger holds only a part of the fund, {>forceRatio}.',
    '{why}如本系统只登记了该基金的部分份额，请{>forceRatio}。',
  ],
  notLargeDay: [
    '{date} is no day of large redemptions for {product_id}: a net {net} of its {outstanding} shares are leaving. Run without the ratio.',
    '基金 {product_id} 在 {date} 不构成巨额赎回：净赎回 {net} 份，基金总份额 {outstanding} 份。请去掉确认比例后再执行。',
  ],
  ratioTooLow: [
    'A ratio of {ratio} would confirm fewer of the {requested} shares asked of {product_id} than its threshold of {threshold}. Give at least {least}.',
    '基金 {product_id} 申请赎回 {requested} 份，按比例 {ratio} 确认的份额低于 {threshold} 份的下限。确认比例不得低于 {least}。',
  ],
  ratioFixed: [
    '{product_id} was fixed for {date} at the ratio {ratio}. Run again with that ratio, or with none.',
    '基金 {product_id} 在 {date} 的确认比例已锁定为 {ratio}，请按该比例或不填比例重新执行。',
  ],
  distributorNotFound: [
    'There is no distributor {distributor_id}. Check the id, or import it.',
    '销售商 {distributor_id} 不存在，请核对销售商代码，或先导入该销售商。',
  ],
  distributorInactive: [
    'Distributor {distributor_id} is not active, and takes no new business.',
    '销售商 {distributor_id} 已停用，不再受理新业务。',
  ],
  noIncomeStart: [
    '{product_id} has no {#income_from}. Import the product with one first',
    '基金 {product_id} 未设置收益起算日，请先在基金产品文件中填写{#income_from}并导入',
  ],
  inFuture: ['{date} is in the future', '{date} 晚于今天'],
  incomeDiffers: [
    '{given} differs from the {recorded} recorded for {date}. To change it, {>correctImport}',
    '{given} 与 {date} 已登记的 {recorded} 不一致。如需更正，请{>correctImport}',
  ],
  incomeCovered: [
    'cannot change, since a carry or a fixed day covers {date}. Put the difference into a later day',
    '{date} 的收益已结转或该日已锁定，不能更正。请将差额计入之后某日的收益',
  ],
  inLaterRow: [
    '{date} is covered by a later row that is recorded already',
    '{date} 已包含在之后登记的一条收益记录中',
  ],
  rowCoversTradingDay: [
    'would cover {from} to {to}, and {day} is a trading day. Only closed days share a row, so add the missing ones',
    '该行将覆盖 {from} 至 {to}，而 {day} 是交易日。只有休市日可以合并为一行，请补齐缺少的日期',
  ],
  accruesNone: [
    '{product_id} accrues no income. Import the product with an {#income_from}.',
    '基金 {product_id} 不计提收益。请在基金产品文件中填写{#income_from}并导入。',
  ],
  carriedAlready: [
    '{product_id} has been carried through {date}. Give that date or a later one.',
    '基金 {product_id} 的收益已结转至 {date}，请填写该日或之后的日期。',
  ],
  noIncomeYet: [
    '{product_id} has no income for {date} yet. Import it, then try again.',
    '基金 {product_id} 尚无 {date} 的每万份收益，请导入后重试。',
  ],
});
