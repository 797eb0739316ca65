import { messages } from '../../messages/define.js';

export const say = messages('exchange', {
  noRegistrar: {
    cli: [
      "Set EXCHANGE_TA_CODE to this registrar's code, such as 99.",
      '请将 EXCHANGE_TA_CODE 设为本登记机构的代码，如 99。',
    ],
    console: [
      "This ledger has no registrar's code yet. Ask whoever runs the server to set EXCHANGE_TA_CODE.",
      '本系统尚未设置登记机构（TA）代码，请联系系统管理员设置 EXCHANGE_TA_CODE。',
    ],
  },
  tooLargeForZip: {
    cli: [
      'The files take more than 4 GiB. Use "fund-ledger exchange" for them.',
      '文件合计超过 4 GiB，请使用“fund-ledger exchange”处理。',
    ],
    console: [
      'The files take more than 4 GiB. Ask whoever runs the server to handle them there.',
      '文件合计超过 4 GiB，请联系系统管理员在服务器上处理。',
    ],
  },
  badZip: ['is no whole zip: {cause}', '不是完整的 zip 压缩包：{cause}'],
  tooManyEntries: ['it has more than {count} entries', '所含文件超过 {count} 个'],
  entryTwice: ['it has {name} twice', '含有两个 {name}'],
  zipCutShort: ['it is cut short', '内容不完整'],
  bodyCutShort: ['was cut short', '上传中断'],
  notBytes: ['must be application/octet-stream', '须为 application/octet-stream'],

  notApplications: ['is {type}. Only 01 and 03 hold applications', '为 {type}，只有 01 和 03 文件是申请文件'],
  passedOver: [
    '{name} was passed over: only files 01 and 03 are read.',
    '{name} 已跳过：只读取 01 和 03 文件。',
  ],
  changed: ['{name} has changed since it was checked. Read it again.', '{name} 在校验后被修改，请重新读入。'],
  fieldNotListed: ['is not among the fields that the header lists', '文件头的字段列表中没有此字段'],
  otherRegistrar: [
    'the file is for the registrar {receiver}, and EXCHANGE_TA_CODE is {registrar}',
    '文件的接收方是 {receiver}，而本登记机构的代码是 {registrar}',
  ],
  unknownSender: {
    cli: [
      'there is no distributor {sender}. Import it with "fund-ledger import distributors"',
      '销售商 {sender} 不存在，请先用“fund-ledger import distributors”导入',
    ],
    api: [
      'there is no distributor {sender}. Import it with POST /api/import/distributors',
      '销售商 {sender} 不存在，请先通过 POST /api/import/distributors 导入',
    ],
    console: [
      'there is no distributor {sender}. Import it on the Imports page',
      '销售商 {sender} 不存在，请先在“数据导入”页导入',
    ],
  },
  notBesideIndex: [
    '{index} lists {name}, which is not beside it. Give the index with all its files.',
    '索引文件 {index} 列有 {name}，但未找到该文件。请将索引文件与全部数据文件一并提供。',
  ],
  noFiles: {
    cli: [
      '{folder} has no file named like OFD_002_99_20260302_03.TXT.',
      '{folder} 中没有名称形如 OFD_002_99_20260302_03.TXT 的文件。',
    ],
    api: [
      'The zip has no file named like OFD_002_99_20260302_03.TXT.',
      '压缩包中没有名称形如 OFD_002_99_20260302_03.TXT 的文件。',
    ],
    console: [
      'The zip has no file named like OFD_002_99_20260302_03.TXT.',
      '压缩包中没有名称形如 OFD_002_99_20260302_03.TXT 的文件。',
    ],
  },
  cancelsWaiting: ['It cancels {number}, which has no answer yet.', '所撤的申请 {number} 尚未处理。'],

  ownCounter: ["is the registrar's own counter, which gets no files", '直销不生成交换文件'],
  noTradingDay: ['is no trading day. The next is {date}', '不是交易日，下一交易日为 {date}'],
  notYetDealt: ['confirms the dealing of {date}, which has not come', '确认的是 {date} 的交易，该日尚未到来'],
  couldChange: [
    'The files of {confirm_date} could still change. Import the NAVs of {date}, and {>confirmDate}.',
    '{confirm_date} 的确认文件仍可能变化。请先导入 {date} 的净值，再{>confirmDate}。',
  ],
  inTransit: [
    'The transfer {group_id} is still in transit. {>confirmDate}, which completes it.',
    '过户 {group_id} 仍在途。请{>confirmDate}，以完成过户。',
  ],
  unconfirmed: [
    'The order {group_id} is due on {due}, and has not been confirmed. Import its NAV, and {>confirmDate}.',
    '申请 {group_id} 应于 {due} 确认，但尚未确认。请先导入净值，再{>confirmDate}。',
  ],
  actionNotRun: [
    'The {kind} of {product_id} that went ex on {date} has not been run. {>confirmDate}.',
    '基金 {product_id} 于 {date} 除权的{kind}尚未处理，请{>confirmDate}。',
  ],
  couldLeaveOut: [
    'The files could leave out {customer_id}. {cause}',
    '文件可能遗漏客户 {customer_id}。{cause}',
  ],
});

/** Why an application is refused. Its confirmation carries the English, beside the standard's return code. */
export const refused = messages('exchangeRefusal', {
  businessCode: ['File {type} takes no such business code.', '{type} 文件不受理该业务代码。'],
  number: [
    'AppSheetSerialNo must be letters and digits.',
    '申请单编号（AppSheetSerialNo）只能含字母和数字。',
  ],
  date: ['TransactionDate or TransactionTime is wrong.', '交易发生日期或时间有误。'],
  otherSender: [
    "DistributorCode is not the file's sender.",
    '销售人代码（DistributorCode）与文件的发送方不一致。',
  ],
  backEndLoad: ['No fund has a back-end load.', '不支持后端收费。'],
  currency: ['CurrencyType must be 156.', '结算币种（CurrencyType）须为 156（人民币）。'],
  field: ['{name} is missing or wrong.', '{name} 未填写或有误。'],
  discount: ['The discount is missing or wrong.', '折扣率未填写或有误。'],
  someField: ['A field is missing or wrong.', '有字段未填写或有误。'],
  noName: ['InvestorName is blank.', '投资人户名（InvestorName）为空。'],
  noCertificate: ['CertificateNo is blank.', '证件号码（CertificateNo）为空。'],
  noCertificateType: ['CertificateType is blank.', '证件类型（CertificateType）为空。'],
  holderType: [
    'IndividualOrInstitution must be 0, 1 or 2.',
    '个人/机构标志（IndividualOrInstitution）须为 0、1 或 2。',
  ],
  severalFunds: ['Several funds have this {name}.', '{name} 对应多只基金。'],
  chargeType: [
    'ChargeType must be 0: only a discount is taken.',
    '收费类型（ChargeType）须为 0，只支持折扣率方式。',
  ],
  conversionLeaves: [
    'A conversion stays at its registrar and in its account.',
    '基金转换只能在同一登记机构、同一基金账户内办理。',
  ],
  certificateTaken: ['The certificate has another account.', '该证件已开立其他基金账户。'],
  sharedTradingAccount: ['Several accounts have this trading account.', '该交易账号对应多个基金账户。'],
});
