import { messages } from '../../messages/define.js';

/** An import's options, as each place calls them. */
export const option = messages('option', {
  product: {
    cli: ['--product', '--product'],
    api: ['product', '参数 product'],
    console: ['“Fund”', '“基金”栏'],
  },
  distributor: {
    cli: ['--distributor', '--distributor'],
    api: ['distributor', '参数 distributor'],
    console: ['“Distributor”', '“销售商”栏'],
  },
  heldSince: {
    cli: ['--held-since', '--held-since'],
    api: ['held_since', '参数 held_since'],
    console: ['“Held since”', '“持有起始日”栏'],
  },
});

/** A message without a full stop follows a row and a column. One that has a full stop is about the whole file. */
export const say = messages('import', {
  planChanged: {
    cli: [
      'The file would now do something other than its dry run showed, so nothing was stored. Make a new dry run, and look at it.',
      '文件现在的处理结果与预演时不同，因此未写入。请重新预演并核对。',
    ],
    console: [
      'The file would now do something other than the preview showed, so nothing was stored. Preview it again, and look at it.',
      '文件现在的处理结果与预览时不同，因此未写入。请重新预览并核对。',
    ],
  },
  overtaken: [
    'What the file replaces has just been changed by someone else.',
    '本文件将覆盖的数据刚刚被他人修改。',
  ],
  interrupted: [
    'The import was interrupted, and some or all of the file may be stored. Import it again to complete it. The step that failed said: {cause}',
    '导入中断，文件可能已部分或全部写入，请再次导入以补齐。中断原因：{cause}',
  ],
  onlyForFunds: [
    'is only for navs, dividends, splits and income. Use a product_id column',
    '只适用于净值、分红、折算和收益文件，请在文件中添加“基金代码”列',
  ],
  onlyForHoldings: [
    'is only for lots, holdings, adjustments, freezes and dividend-methods',
    '只适用于期初批次、期初持仓、份额调整、份额冻结和分红方式文件',
  ],
  onlyForBalances: [
    'is only for holdings. Use a confirmed_at column',
    '只适用于期初持仓文件，请在文件中添加“确认日期”列',
  ],
  onlyForCalendar: ['is only for calendar', '只适用于交易日历文件'],
  tooMuchTogether: [
    'starts rows that come to more than 256 KiB. Import fewer at a time',
    '自此行起须一并写入的内容超过 256 KiB，请分批导入',
  ],
  repeated: ['is already in row {row}. {remedy}', '与第 {row} 行重复。{remedy}'],
  keepOne: ['Keep one of the two', '请只保留其中一行'],
  ownKeys: ['If they are two freezes, give each a key of its own', '如确为两笔冻结，请分别填写冻结编号'],
  future: ['{date} is in the future', '{date} 尚未到来'],

  noProduct: [
    'there is no product {product_id}. Import the products first',
    '基金 {product_id} 不存在，请先导入基金产品',
  ],
  fundUnnamed: [
    'is missing. Add the column, or name the fund with {option}',
    '未注明基金。请添加“基金代码”列，或通过 {option} 指定',
  ],
  contradictsOption: ['is {id}, but {option} says {named}', '文件中为 {id}，而 {option} 指定的是 {named}'],
  perhapsFund: [
    'could be {product_id}, which has another name or company. Write the whole id, or give a new fund another',
    '可能是已有的基金 {product_id}，但名称或基金公司不同。请填写完整代码；如为新基金，请另设代码',
  ],
  codeReadAs: ['the code {code} was read as {product_id}', '代码 {code} 已按 {product_id} 读取'],
  twoLocks: [
    'cannot go with lock_months. Give the lock in one of the two',
    '不能与锁定月数同时填写，请只填其一',
  ],
  notMoneyFund: [
    "is only for a money fund, and this fund's type is {type}",
    '只适用于货币型基金，而该基金为{type}',
  ],
  mustStayMoney: ['must stay money, since the fund accrues income', '该基金每日计提收益，类型须保持为货币型'],
  laterTerms: [
    'would have no effect, since the fund has later terms. Give it in a row for the newest terms',
    '该基金已有生效更晚的参数，此处填写不起作用。请填在生效最晚的一行中',
  ],
  incomeFromStays: [
    'must stay {date}, since the fund accrues income. Give it in this row too',
    '该基金每日计提收益，须保持为 {date}，请在本行一并填写',
  ],
  incomePublished: [
    'cannot change from {date}, since income is published through {published}',
    '收益已导入至 {published}，不能再由 {date} 改为其他日期',
  ],
  actionOpen: [
    'cannot be set while the {kind} of {date} is not finished. Run it or withdraw it first',
    '{date} 的{kind}尚未处理完毕，暂不能设置。请先处理或撤销',
  ],
  needsPar: [
    "needs a NAV of 1, and the fund's NAV of {date} is {nav}",
    '要求净值为 1，而该基金 {date} 的净值为 {nav}',
  ],
  incomeFromFixed: [
    'is on or before {date}, which is fixed. If the income since then is not in the books as adjustments already, {>forceImport}',
    '不晚于已锁定的交易日 {date}。如此后的收益未曾以份额调整入账，请{>forceImport}',
  ],

  rateOrFlatFee: ['give either rate or flat_fee', '申购费率和固定费用须填且只填一项'],
  lostPercentSign: [
    'the redemption rate {rate} is {percent}%. A percentage needs its % sign',
    '赎回费率 {rate} 即 {percent}%。如填的是百分数，请加上 %',
  ],

  directInactive: [
    'must be yes for direct, where customers deal for themselves',
    '直销（direct）是客户自行交易的渠道，不能停用',
  ],
  perhapsDistributor: [
    'could be {distributor_id}. Write the whole id, or give a new distributor another',
    '可能是已有的销售商 {distributor_id}。请填写完整代码；如为新销售商，请另设代码',
  ],

  noDividend: [
    'is missing. Give it (每份分红), or per_10_shares (每10份分红)',
    '未填写。请填写“每份分红”或“每10份分红”',
  ],
  notTenTimes: [
    'is not ten times the per_share of {per_share}. Give one of the two',
    '不是每份分红 {per_share} 的十倍，请只填其一',
  ],
  dividendTakesAll: [
    'pays {per_share} for a share that is worth {nav}. Check whether the notice speaks of one share or of ten. If it is right, {>forceImport}',
    '每份分红 {per_share} 元，而每份净值只有 {nav} 元。请核对公告是按每份还是每 10 份派发；如确实无误，请{>forceImport}',
  ],
  wentEx: [
    "{product_id} went ex on {date}. Its trades wait until you import that day's NAV and {>confirmDate}.",
    '基金 {product_id} 已于 {date} 除权。请导入当日净值并{>confirmDate}，在此之前该基金的交易须等待。',
  ],

  alreadyLoaded: [
    'Holdings that are already loaded keep their dates, whatever {option} says.',
    '已导入的持仓保留原有日期，不受 {option} 影响。',
  ],
  beforeHeldSince: ['is before {date}, the date of {option}', '早于 {option} 指定的 {date}'],
  loadedAtDirect: [
    'these {qty} shares, at this cost, are already loaded at direct. To move them, import adjustments. If the customer has them twice, {>forceImport}',
    '直销名下已导入份额（{qty} 份）和成本都相同的持仓。如需改记销售商，请导入份额调整；如客户确实持有两笔，请{>forceImport}',
  ],
  wouldPayAsNew: [
    'is missing, so the shares would count as bought on {date}, and pay a redemption fee of {percent}%. Give the date, or give one for all such rows with {option}, or {>forceImport}',
    '未填写，份额将视为 {date} 买入，赎回时按 {percent}% 收费。请填写确认日期，或通过 {option} 统一指定，或{>forceImport}',
  ],
  countAsLocked: [
    'Rows of {product_id} without confirmed_at count as bought on their as_of, so their shares are still locked.',
    '基金 {product_id} 未填确认日期的各行视为持仓日期当天买入，其份额仍在锁定期内。',
  ],
  countAsNew: [
    'Rows of {product_id} without confirmed_at count as bought on their as_of. The fund has no fees yet. Once it has, these shares may pay those of a new holder.',
    '基金 {product_id} 未填确认日期的各行视为持仓日期当天买入。该基金尚无赎回费率，日后可能按新买入的份额收费。',
  ],
  released: [
    'this is a freeze that has been released. To freeze the shares again, give it a new key',
    '该笔冻结已解冻。如需再次冻结，请使用新的冻结编号',
  ],
});

export const calendar = messages('calendarFile', {
  longClosure: [
    'the market would be closed between {from} and {to}. If the file lists closures, {remedy}. If it skips those days, import its parts one by one',
    '按此文件，{from} 与 {to} 之间将连续休市。如文件列出的是休市日，请{remedy}；如文件不含这段日期，请分段导入',
  ],
  withoutTradingDays: {
    cli: ['leave out --trading-days', '去掉 --trading-days'],
    api: ['leave out trading_days', '去掉参数 trading_days'],
    console: ['untick “The file lists trading days”', '取消勾选“文件列出的是交易日”'],
  },
  fewClosures: [
    'The file closes only {count} of the days of {year}, and every other weekday of that year becomes a trading day. If there are more closures, import the whole year.',
    '文件只列出 {year} 年的 {count} 个休市日，该年其余的周一至周五都将成为交易日。如还有其他休市日，请导入全年的休市安排。',
  ],
  tooManyClosures: [
    '{year} has too many dates for closures. If these are the trading days, {>tradingDays}',
    '{year} 年的日期过多，不像是休市日。如列出的是交易日，请{>tradingDays}',
  ],
  longHoliday: [
    '{date} starts {count} closures within {days} days, which is longer than any holiday. If these are the trading days, {>tradingDays}. If the market is closed, {>forceImport}',
    '自 {date} 起 {days} 天内有 {count} 个休市日，长于任何节假日。如列出的是交易日，请{>tradingDays}；如确实休市，请{>forceImport}',
  ],
  noFlag: ['has no value. Say whether the market is open', '未填写，请注明当日是否开市'],
  contradicts: ['contradicts is_open', '与“是否交易”列矛盾'],
  otherDate: [
    'is not the date of its row. Keep one of the two columns, or add is_open',
    '与本行的日期不一致。请只保留一个日期列，或添加“是否交易”列',
  ],
  listsTradingDays: [
    'lists trading days, not closures. To close the days between them, {>tradingDays}',
    '列出的是交易日，而非休市日。如要将其余日期设为休市，请{>tradingDays}',
  ],
  weekend: [
    "{date} is on a weekend, when funds never deal. Use the exchange's calendar, not one of working days",
    '{date} 是周末，基金不办理交易。请使用交易所的交易日历，而非含调休的工作日历',
  ],
  opens: [
    'These stored closures become trading days: {dates}. To keep them, import a file that closes them too.',
    '以下已记录的休市日将改为交易日：{dates}。如需保留，请导入同时列出这些日期的文件。',
  ],
  closes: [
    'The file would close these trading days: {dates}. Pending orders and unconfirmed lots that are dated by them would move to later days.',
    '以下交易日将改为休市：{dates}。涉及这些日期的待确认申请和份额将顺延。',
  ],
  uncovered: [
    'The calendar does not cover {date}{others}. An order that needs such a day is refused until you import it.',
    '交易日历未覆盖 {date}{others}。补齐之前，涉及未覆盖日期的申请将被拒绝。',
  ],
  laterWeekdays: [
    ' and {count|later weekday|later weekdays} of {year}',
    ' 及 {year} 年此后的 {count} 个工作日',
  ],
});

export const reconciling = messages('reconciliationFile', {
  rowsAdded: [
    'Rows added to an earlier one of the same holding: {count}.',
    '有 {count} 行与前面的行属于同一持仓，已合并计算。',
  ],
  inTransit: {
    cli: [
      '{qty} shares of {product_id} are in transit, and in no holding. Run "fund-ledger status".',
      '基金 {product_id} 有 {qty} 份正在过户途中，未计入任何持仓。请运行“fund-ledger status”查看。',
    ],
  },
});

export const list = messages('list', {
  all: ['{items}', '{items}'],
  andMore: ['{items} and more', '{items} 等'],
  andEarlier: ['{items}, and {count} before those', '{items}，以及更早的 {count} 处'],
});

export const navs = messages('navFile', {
  differs: [
    '{nav} differs from the {recorded} recorded for {date}. Check that it is the right fund. To change it, {>correctImport}',
    '{nav} 与已记录的 {date} 净值 {recorded} 不同。请核对基金是否正确；如确需更正，请{>correctImport}',
  ],
  early: [
    '{date} is today, and the 15:00 cut-off has not passed. This NAV would close the day for orders in {product_id}. Check the date, import it after the cut-off, or {>forceImport}',
    '{date} 是今天，尚未到 15:00。导入此净值后，基金 {product_id} 将不再受理当日申请。请核对日期，或在 15:00 后导入，或{>forceImport}',
  ],
  overtaken: [
    'Another import has just recorded other NAVs for {product_id}. Import the file again.',
    '另一次导入刚刚为基金 {product_id} 写入了不同的净值，请重新导入本文件。',
  ],
  fixed: [
    '{product_id} was fixed at {nav} for {date}, and orders that are still pending will get that NAV too. Once they are confirmed, import this file again for their adjustments, and {>correctImport}.',
    '基金 {product_id} 的交易日 {date} 已按净值 {nav} 锁定，仍待确认的申请也将使用该净值。待其确认后，请再次导入本文件并{>correctImport}，以生成份额调整。',
  ],
  dividendKeepsNav: [
    'The dividend of {product_id} on {date} keeps the NAV of {nav}. Holdings that still wait for it will reinvest at that NAV too. Once they have, import this file again for their adjustments, and {>correctImport}.',
    '基金 {product_id} 在 {date} 的分红仍按净值 {nav} 处理，尚未处理的持仓也将按该净值再投资。待处理完毕后，请再次导入本文件并{>correctImport}，以生成份额调整。',
  ],
  splitKeepsNav: [
    'The split of {product_id} on {date} keeps the NAV of {nav}. Its shares follow from the ratio, and need no adjustment.',
    '基金 {product_id} 在 {date} 的份额折算仍记净值 {nav}。折算份额只取决于比例，无需调整。',
  ],
  notPar: [
    '{nav} is not 1, the only NAV of a fund that accrues income. If it is the income for 10,000 shares, import the file as income',
    '{nav} 不是 1，而每日计提收益的基金净值恒为 1。如这是每万份收益，请按“每万份收益”导入',
  ],
  notMoneyNav: [
    "{nav} is not 1 or 100, as a money fund's NAV is. If it is the income for 10,000 shares, import the file as income. If it is the NAV, {>forceImport}",
    '{nav} 不是货币基金通常的净值 1 或 100。如这是每万份收益，请按“每万份收益”导入；如确为净值，请{>forceImport}',
  ],
  jump: [
    '{nav} is more than 25% from the {other} of {date}{allowance}. If a dividend or a split explains it, declare that first. If it is right, {>forceImport}',
    '{nav} 与 {date} 的净值 {other} 相差超过 25%{allowance}。如因分红或折算所致，请先导入其方案；如确实无误，请{>forceImport}',
  ],
  allowance: [', allowing for the {kind} of {date}', '（已计入 {date} 的{kind}）'],
  jumps: [
    'The NAV of {product_id} moves by more than 25% on {dates}. Check for a dividend, a split or a slip.',
    '基金 {product_id} 的净值在 {dates} 变动超过 25%，请核对是分红、折算还是录入有误。',
  ],
  undeclared: [
    'The NAVs of {product_id} show what is not declared, and so is given to no holder: {actions}.',
    '基金 {product_id} 的净值显示有以下分红或折算，但未导入其方案，不会向持有人派发：{actions}。',
  ],
  action: ['a {kind} on {date}', '{date} 的{kind}'],
  actionOfSize: ['a {kind} of {size} on {date}', '{date} 的{kind}（{size}）'],
  dividendOrSplit: ['dividend or a split', '分红或份额折算'],
  notDeclared: ['which is not declared', '但尚未导入其方案'],
  otherDeclared: ['but a {kind} of {size} is declared', '但已导入的方案是{kind} {size}'],
  shows: [
    'shows a {sign} on {date}, {state}. Check the fund\'s notice, and first import {kind}s with the header "{header}" and the row "{row}". If the holders are owed nothing, {>forceImport}',
    '显示 {date} 有{sign}，{state}。请核对基金公告，先导入{kind}方案，表头为“{header}”，内容为“{row}”。如无需向持有人派发，请{>forceImport}',
  ],
});

/** What a column that is not read may say, and what to do about it. */
export const meaning = messages('meaning', {
  distributor: ['which distributor the row belongs to', '该行所属的销售商'],
  currency: ['that the figures are not in yuan', '金额不以人民币计'],
  backEndFee: [
    'that the fee is charged on redemption, which the ledger does not do',
    '后端收费（本系统不支持）',
  ],
  cancelled: ['that the row no longer stands', '该行已撤销或作废'],
  removeRows: ['Remove the rows that do not.', '请删除已失效的行。'],
  status: ['that the row is not in its usual state', '该行不是正常状态'],
  frozen: ['that shares or an account are frozen', '份额或账户已冻结'],
  importFreezes: [
    'Pass over it, and then import the frozen shares as freezes, or freeze the account.',
    '可先忽略此列，再另行导入份额冻结，或冻结账户。',
  ],
  unavailable: ['that some of the shares are frozen or locked', '部分份额已冻结或锁定'],
  giveUnlockDates: [
    'Give locked shares an unlocks_on, and import frozen ones as freezes.',
    '锁定的份额请填写解锁日期，冻结的份额请另行导入份额冻结。',
  ],
  lock: ['that shares are locked', '份额有锁定期'],
  reinvested: ['that dividends are reinvested', '分红方式为红利再投资'],
  importMethods: [
    'Pass over it, and then import the choices as dividend-methods.',
    '可先忽略此列，再另行导入分红方式。',
  ],
  unpaidIncome: ['that the holder is owed income', '持有人有未付收益'],
  addToShares: ['Add it to the shares.', '请将其计入份额。'],
  inForceFrom: ['when the row takes effect', '该行的生效时间'],
  holderType: ['that only some holders pay this fee', '该费率只适用于部分持有人'],
  appliedOn: ['on which day the trade was applied for', '交易的申请日期'],
  appliedAt: ['when the trade was applied for', '交易的申请时间'],
  otherFee: ['that another fee applies', '另有费率或折扣'],
  largeRedemption: [
    'what becomes of a redemption that is confirmed in part',
    '巨额赎回时未确认部分的处理方式',
  ],
  heldSince: ['since when the shares have been held', '份额的持有起始日'],
  direction: ['whether shares are added or removed', '份额是调增还是调减'],
  giveSign: ['Give qty its sign.', '请在调整份额中用正负号表示。'],
  freezeEnd: ['when the freeze ends', '冻结的截止时间'],
  termsOfDistributor: ['that the terms are those of one distributor', '这些参数只适用于某一销售商'],
  limited: ['that purchases are limited', '申购有限额'],
  minimum: ['that a purchase has a minimum', '申购有起点金额'],
  suspended: ['that dealing is suspended', '交易已暂停'],
  saySuspended: ['Say so in can_subscribe or can_redeem.', '请在“可申购”或“可赎回”列中注明。'],
  feeOfDistributor: ['that the fee is that of one distributor', '该费率只适用于某一销售商'],
  open: ['whether the market is open', '当日是否开市'],
  otherMarket: ["that the day is another market's", '该日期属于其他市场'],
  keepMainland: ['Keep only the rows of Shanghai or Shenzhen.', '请只保留沪深交易所的行。'],
  severalDays: ['that the row stands for several days', '该行涵盖多天'],
  rowEach: ['Give each day a row.', '请每天填写一行。'],
});

export const demo = messages('demoSeeds', {
  madeUp: [
    "The demo's trading calendar for {years} is made up.",
    '演示数据中 {years} 年的交易日历是虚构的。',
  ],
  aged: [
    'The demo was loaded on {date}, and its lots have aged since. Use an empty data folder to start again.',
    '演示数据载入于 {date}，此后份额的持有天数已增加。如需重新开始，请使用空的数据目录。',
  ],
  embeddedOnly: {
    cli: [
      'The demo loads only into the embedded log. Unset EVENTSTORE_URL, or leave out --demo.',
      '演示数据只能载入内置日志。请取消 EVENTSTORE_URL，或去掉 --demo。',
    ],
  },
  otherData: {
    cli: [
      'This ledger holds other data than the demo. Leave out --demo, or set LEDGER_DATA_DIR to an empty folder.',
      '此账本已有演示以外的数据。请去掉 --demo，或将 LEDGER_DATA_DIR 指向空目录。',
    ],
  },
});
