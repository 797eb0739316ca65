import { messages } from '../../../messages/define.js';

/** What is wrong with a file, its header or one of its rows. */
export const say = messages('file', {
  file: ['file', '文件'],
  row: ['row {row}', '第 {row} 行'],
  cell: ['row {row}, column {column}', '第 {row} 行 {column} 列'],

  warningOfRow: ['Row {row}: {warning}.', '第 {row} 行：{warning}。'],
  moreWarnings: ['{count|more warning is|more warnings are} not listed.', '另有 {count} 条提示未列出。'],

  notContent: ["must be a file's bytes, or an array of rows", '须为文件内容，或由各行组成的数组'],
  empty: ['is empty', '内容为空'],
  noRows: ['has no rows of data', '只有表头，没有数据行'],
  notThatEncoding: [
    'is not valid {encoding} text. {>encoding}, or save it as CSV UTF-8',
    '不是有效的 {encoding} 文本。请{>encoding}，或在 Excel 中另存为“CSV UTF-8”',
  ],
  notText: [
    'does not look like text or a workbook. {>encoding}, or save it as CSV UTF-8',
    '不像是文本文件或 Excel 工作簿。请{>encoding}，或在 Excel 中另存为“CSV UTF-8”',
  ],
  uncertainEncoding: [
    'is in an encoding that is not certain, perhaps {encoding}. {>encoding}, or save it as CSV UTF-8',
    '无法确定编码（可能是 {encoding}）。请{>encoding}，或在 Excel 中另存为“CSV UTF-8”',
  ],
  unknownEncoding: [
    '{encoding} is not known. Try utf-8, gb18030, big5 or windows-1252',
    '无法识别 {encoding}，可选 utf-8、gb18030、big5 或 windows-1252',
  ],
  notJson: ['is not valid JSON: {cause}', '不是有效的 JSON：{cause}'],
  lineNotJson: [
    'has a line, {line}, that is not valid JSON: {cause}',
    '第 {line} 行不是有效的 JSON：{cause}',
  ],
  severalSheets: [
    'has these columns on several sheets ({names}). Save the one to import by itself',
    '多个工作表（{names}）都有这些列，请将要导入的工作表单独另存',
  ],
  noSheets: ['has no sheets', '没有工作表'],
  sheetName: ['has a sheet whose name {problem}', '工作表名称{problem}'],
  badWorkbook: [
    'is not a readable workbook ({cause}). Save it again as xlsx or CSV, without a password',
    '工作簿无法读取（{cause}），请取消密码后重新另存为 xlsx 或 CSV',
  ],

  fileTooLarge: [
    'A file may have {mib} MiB. Split it into several files.',
    '文件不得超过 {mib} MiB，请拆分后分别处理。',
  ],
  pathTooLarge: [
    '{path} is larger than {mib} MiB. Split it into several files.',
    '{path} 超过 {mib} MiB，请拆分后分别处理。',
  ],
  tooManyRows: [
    'A file may have {rows} rows. Split it into several files.',
    '文件不得超过 {rows} 行，请拆分后分别处理。',
  ],
  jsonTooLarge: [
    'A JSON file may have {mib} MiB. Split it, or use CSV.',
    'JSON 文件不得超过 {mib} MiB，请拆分或改用 CSV。',
  ],
  workbookTooLarge: [
    'A workbook may have {packed} MiB, and {unpacked} MiB once unpacked. Save it as CSV, which may be much larger.',
    '工作簿不得超过 {packed} MiB，解压后不得超过 {unpacked} MiB。请另存为 CSV，其上限要大得多。',
  ],
  tooManyCells: [
    'The workbook has too many cells to read. Delete any stray cells far from its table, or save it as CSV, which may be much larger.',
    '工作簿的单元格过多，无法读取。请删除远离表格的多余单元格，或另存为 CSV。',
  ],
  rowTooWide: [
    'Row {row} has more than {columns} columns. Look for line ends that were lost.',
    '第 {row} 行超过 {columns} 列，请检查是否丢失了换行符。',
  ],
  rowTooLong: [
    'Row {row} is longer than {bytes} bytes. Look for a quote that is never closed, or for line ends that were lost.',
    '第 {row} 行超过 {bytes} 字节，请检查是否有未闭合的引号，或丢失了换行符。',
  ],

  notAPair: ['must be NAME=HEADER, such as nav=净值', '须写成“列名=表头”，如 nav=净值'],
  twoHeaders: ['gives {name} two headers', '为 {name} 指定了两个表头'],
  namedTwice: ['names {header} twice', '表头 {header} 指定了两次'],
  notOurColumn: [
    '{name} is not a column of this kind of file. Its columns are {names}',
    '此类文件没有 {name} 列，可用的列为 {names}',
  ],
  missingColumn: [
    'is missing{called}. The header has {found}. If it is one of those, {remedy}',
    '缺少此列{called}。现有表头：{found}。如其中之一即为此列，请{remedy}',
  ],
  nameTheHeader: {
    cli: ['give --column {name}=HEADER', '加上 --column {name}=表头'],
    api: ['give column={name}=HEADER', '加上参数 column={name}=表头'],
    console: ['write {name}=HEADER under “Own headers”', '在“自定义表头”中填写 {name}=表头'],
  },
  alsoCalled: [' (also called {alias})', '（{alias}）'],
  givenAs: [' (given as {header})', '（已指定为 {header}）'],
  nothing: ['nothing', '无'],
  twoColumns: ['could be {first} or {second}. Remove one', '{first} 和 {second} 都可能是此列，请删除其一'],
  misspelt: ['is not a known column. Is it {name}? {remedy}', '无法识别此列，是否为 {name}？{remedy}'],
  passOver: ['To pass over it, {>ownHeader}', '如需忽略此列，请{>ownHeader}'],
  readAs: [
    'To read it as {name}, {>ownHeader}. {otherwise}',
    '如需按 {name} 读取，请{>ownHeader}。{otherwise}',
  ],
  otherUnit: [
    '{header} is in another unit. Give the figures in yuan and shares, and rates with %',
    '{header} 使用了其他单位。金额请以元、份额以份为单位，费率请带 %',
  ],
  notInPercent: [
    '{header} is not in percent. Give the figures in yuan and shares, and rates with %',
    '{header} 不是百分比。金额请以元、份额以份为单位，费率请带 %',
  ],
  statesUnit: [
    'says {text}. Give the figures in yuan and shares, and rates with %',
    '注明了 {text}。金额请以元、份额以份为单位，费率请带 %',
  ],
  includesLimit: [
    '{header} includes its limit, but this column excludes it. Give the first value that is outside, such as 8 for "up to and including 7", and write (不含)',
    '{header} 含上限，而此列不含上限。请改填区间之外的第一个值（如“7 天及以内”填 8），并注明“(不含)”',
  ],
  excludesLimit: [
    '{header} excludes its limit, but this column includes it. Give the nearest value that is inside, such as 8 for "more than 7", and write (含)',
    '{header} 不含本数，而此列含本数。请改填区间之内最近的值（如“超过 7 天”填 8），并注明“(含)”',
  ],
  notRead: [
    '{cell} may say {meaning}, but this column is not read. {remedies.}',
    '{cell} 可能表示{meaning}，但系统不读取此列。{remedies.}',
  ],
  columnsNotRead: ['Columns that were not read: {names}.', '以下各列未读取：{names}。'],
  rowsPassedOver: [
    'Rows passed over as totals or notes: {rows}.',
    '以下各行视为合计或备注，已跳过：{rows}。',
  ],

  openQuote: ['has a quote that is never closed', '有未闭合的引号'],
  notAnObject: ['must be an object with the columns as its fields', '须为以各列为字段的对象'],
  unknownField: ['is not a known field. {remedy}', '无法识别此字段。{remedy}'],
  notAValue: ['must be a string, a number or a boolean', '须为字符串、数字或布尔值'],
  givenTwice: ['is given twice, under different names', '以不同的名称给出了两次'],
  extraCells: [
    "has more cells than the header's {width}. Put quotes around a value that contains the delimiter",
    '单元格多于表头的 {width} 列，含分隔符的内容请加引号',
  ],
  noValue: ['is required, but has no value', '必填，不能为空'],
  badValue: ['{value} {problem}', '{value} {problem}'],
});

/** Why one cell cannot be read. Each follows the cell's value. */
export const cell = messages('cell', {
  uncalculated: [
    'is a formula with no saved result. Open the file in a spreadsheet, recalculate and save it',
    '是未保存计算结果的公式，请用 Excel 打开文件，重新计算后保存',
  ],
  errorValue: ["is a spreadsheet's error. Put the value in its place", '是 Excel 的错误值，请改填实际内容'],
  percentage: ['must not be a percentage', '不能是百分比'],
  strayComma: [
    'has a comma, but this file uses a decimal point. Write it without the comma',
    '含有逗号，而本文件以点作小数点，请去掉逗号',
  ],
  aboveOne: ['is above 1. If it is a percentage, write {text}%', '大于 1。如为百分比，请写成 {text}%'],
  perhapsPercent: [
    'may or may not be in percent, as the title says. Write {small}% or {large}%, whichever is meant',
    '无法确定是否按标题所注的百分比填写，请写明 {small}% 或 {large}%',
  ],
  idAsNumber: [
    'is stored as a number, which may have lost digits. Store it as text',
    '以数值格式保存，可能已丢失位数，请改为文本格式',
  ],
  forTenShares: ['is for ten shares, but its column is not', '是每 10 份的分红，与所在列不符'],
  forOneShare: ['is for one share, but its column is not', '是每份的分红，与所在列不符'],
  ratioOrder: [
    'could be read two ways. Write the new shares for one old, such as 2 or 0.5',
    '有两种理解，请填写每 1 份折算后的份数，如 2 或 0.5',
  ],
  days: ['must be a whole number of days from 0 to {max}', '须为 0 至 {max} 的整数天数'],
  months: ['must be a whole number of months from 0 to {max}', '须为 0 至 {max} 的整数月数'],
  dayOrMonth: [
    'could be {first} or {second}. Write the year first, as YYYY-MM-DD',
    '可能是 {first}，也可能是 {second}，请按“年-月-日”填写',
  ],
  dayNumber: [
    "looks like a spreadsheet's day number. Format the column as dates and save it again",
    '像是 Excel 的日期序列值，请将此列设为日期格式后重新保存',
  ],
  notADate: [
    'is not a date with a four-digit year. Write it as YYYY-MM-DD',
    '不是带四位年份的日期，请按“年-月-日”填写，如 2026-03-02',
  ],
  severalIds: ['could be {ids}. Write the whole id', '可能是 {ids}，请填写完整代码'],
  or: ['{first} or {second}', '{first} 或 {second}'],
  thousands: [
    'could be {first} or {second}. Write it without a thousands separator',
    '可能是 {first}，也可能是 {second}，请去掉千位分隔符',
  ],
  scientific: [
    'is in scientific notation, which may have lost digits. Write it out in full',
    '是科学计数法，可能已丢失位数，请填写完整数字',
  ],
  notANumber: ['is not a number', '不是数字'],
  decimalComma: [
    'has a decimal comma, but this file uses a decimal point. Write a point',
    '以逗号作小数点，与本文件不一致，请改用点',
  ],
  decimalPoint: [
    'has a decimal point, but this file uses a decimal comma. Use one mark throughout',
    '以点作小数点，而本文件用的是逗号，请统一',
  ],
  severalTimes: [
    'could be several times of day. Write it as HH:MM or HHMMSS',
    '无法确定是几点几分，请写成 14:30 或 143000',
  ],
  notATime: ['is not a time of day. Write it as HH:MM or HHMMSS', '不是时间，请写成 14:30 或 143000'],
  noSuchTime: ['is not a real time of day', '不是有效的时间'],
  noSuchMoment: ['is not a real date and time', '不是有效的日期和时间'],
});

/** What a column takes. */
export const takes = messages('takes', {
  amount: ['A number above 0, with up to 2 decimals', '大于 0 的数字，最多 2 位小数'],
  amountOrZero: ['A number from 0, with up to 2 decimals', '不小于 0 的数字，最多 2 位小数'],
  signedQty: ['A number with up to 2 decimals, positive or negative', '正数或负数，最多 2 位小数'],
  limit: ['An amount in yuan, or 0 for no limit', '金额（元），0 或“不限”表示不限'],
  rate: ['A rate, such as 1.5% or 0.015', '费率，如 1.5% 或 0.015'],
  proportion: ['From 0 to 100%, such as 25% or 0.25', '0 至 100%，如 25% 或 0.25'],
  date: ['A date, such as 2026-03-02', '日期，如 2026-03-02 或 20260302'],
  moment: ['A date, with or without a time, such as 2026-03-02 14:30', '日期，可带时间，如 2026-03-02 14:30'],
  time: ['A time in Shanghai, such as 14:30 or 143000', '北京时间，如 14:30 或 143000'],
  nav: ['A number above 0, with up to 4 decimals', '大于 0 的数字，最多 4 位小数'],
  income: ['Yuan, with up to 4 decimals. It may be negative', '金额（元），最多 4 位小数，可为负数'],
  dividend: ['Yuan, above 0, such as 0.05', '金额（元），大于 0，如 0.05'],
  splitRatio: ['The new shares for one old, such as 2 or 0.5', '每 1 份折算后的份数，如 2 或 0.5'],
  number: ['A number', '数字'],
  days: ['Whole days, from 0 to {max}', '整数天数，0 至 {max}'],
  months: ['Whole months, from 0 to {max}', '整数月数，0 至 {max}'],
  id: ['Up to {length} of A-Z a-z 0-9 . _ -', '最多 {length} 位，可含字母、数字和 . _ -'],
  text: ['Text', '文本'],
  names: ['Names, with ; between them', '多个名称以分号或顿号分隔'],
  fund: ['The id of a fund that has been imported', '已导入的基金代码'],
  distributor: ['The id of a distributor that has been imported', '已导入的销售商代码'],
  choices: ['{choices}', '{choices}'],
  choice: ['{value} ({chinese})', '{chinese}（{value}）'],
});
