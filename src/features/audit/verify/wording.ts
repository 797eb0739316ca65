import { messages } from '../../../messages/define.js';

export const say = messages('verify', {
  changesRun: [
    'changes {product_id} up to {date}, whose {kind} has been run',
    '改动了基金 {product_id} 截至 {date} 的方案，而该日的{kind}已执行',
  ],
  withdrawsRun: [
    'withdraws the {kind} of {product_id} on {date}, which has been run',
    '撤回了基金 {product_id} 在 {date} 已执行的{kind}',
  ],
  notDeclared: [
    'is not the {kind} that {product_id} declared for {date}',
    '与基金 {product_id} 为 {date} 登记的{kind}不符',
  ],
  changesTerms: [
    'changes the terms of the {kind} of {product_id} on {date}, which has been run',
    '改动了基金 {product_id} 在 {date} 已执行的{kind}的条款',
  ],
  finishesUnrun: [
    'finishes what no run has recorded for {product_id} on {date}',
    '结束了基金 {product_id} 在 {date} 从未开始执行的权益分派',
  ],
  changesIncome: [
    'changes the income of {product_id} for {date}, which a carry or a fixed day covers',
    '改动了基金 {product_id} 在 {date} 已结转或已锁定的收益',
  ],
  carriesBack: [
    'takes {product_id} back from its carry through {date}',
    '将基金 {product_id} 的结转日退回到 {date} 或更早',
  ],
  carriesUnpublished: [
    'carries {product_id} through {date}, whose income is not published',
    '将基金 {product_id} 结转至 {date}，而该日收益尚未公布',
  ],
  navGoesBack: ['takes {product_id} back from {date}', '将基金 {product_id} 的最新净值退回到 {date} 之前'],
  fixedTwice: ['fixes {product_id} for {date} a second time', '再次锁定了基金 {product_id} 的交易日 {date}'],
  navUnpublished: [
    'Trades do not have the NAV of {product_id} for {date} yet. Unless an import is running, import its file again.',
    '基金 {product_id} 在 {date} 的净值尚未用于交易。如当前没有导入在进行，请重新导入该文件。',
  ],
  otherNav: [
    "is {nav} for {date}, and the fund's NAV history has {stored}",
    '在 {date} 为 {nav}，而该基金历史净值中的记录为 {stored}',
  ],
  none: ['none', '无'],
  unscreened: [
    'Trades whose risk check failed: {count}. {>repairFailed}.',
    '有 {count} 笔交易的风控检查出错，请{>repairFailed}。',
  ],
  takenOnTrust: [
    'The sealed decisions were taken on trust, and the tables were not compared. A full verify checks both.',
    '已封存的决策未重新核验，数据表也未比对。完整核验会检查这两项。',
  ],
  otherEnd: [
    'ends at event {alone} when read alone, and at {in_log} in the log',
    '单独读取时止于第 {alone} 号事件，而在日志中止于第 {in_log} 号',
  ],
  misnumbered: [
    'is wrong in some stream: events are missing, moved or out of order. A full verify says where',
    '在某个事件流中有误：有事件缺失、被移动或顺序错乱。完整核验可查出位置',
  ],
  malformed: ['is malformed. {cause}', '格式有误。{cause}'],
  catalogAhead: [
    'is {recorded}, and the catalog had only reached {reached}',
    '为 {recorded}，而当时基础资料的版本号只到 {reached}',
  ],
  repeatedStep: ['is the second of {group_id}', '在过户 {group_id} 中重复出现'],
  noDebit: ['has no debit in {group_id}', '在过户 {group_id} 中没有对应的转出'],
  otherLots: [
    'differ in their shares or dates from those that {group_id} took',
    '的份额或日期与过户 {group_id} 转出的不一致',
  ],
  noCredit: ['has no credit in the account of the receiver', '在转入方账户中没有对应的入账'],
  credited: [
    '{group_id} is in transit, and its receiver has been credited. Unless it is under way, {>status}.',
    '过户 {group_id} 在途，转入方已入账。如不是正在办理，请{>status}。',
  ],
  notCredited: [
    '{group_id} is in transit, and its receiver has not been credited. Unless it is under way, {>status}.',
    '过户 {group_id} 在途，转入方尚未入账。如不是正在办理，请{>status}。',
  ],
  lost: ['is lost. {cause}', '已丢失。{cause}'],
  sumsUnread: ['Their sums could not be read. Try again.', '未能读取其中的汇总数据，请重试。'],
  tablesBehind: ['The tables could not be brought up to date. {cause}', '数据表未能同步到最新。{cause}'],
});
