import { messages } from '../../../messages/define.js';

/** The lines of a file's header. */
export const part = messages('exchangePart', {
  version: ['version', '协议版本号'],
  sender: ['sender', '文件创建人'],
  receiver: ['receiver', '文件接收人'],
  date: ['date', '日期'],
  sequence: ['sequence', '汇总表号'],
  fileType: ['file type', '文件类型'],
  sendingPerson: ['sending person', '发送人'],
  receivingPerson: ['receiving person', '接收人'],
  fieldCount: ['field count', '字段数'],
  fieldName: ['field name', '字段名'],
  recordCount: ['record count', '记录数'],
  fileCount: ['file count', '文件个数'],
  fileName: ['file name', '文件名'],
});

export const say = messages('exchangeFormat', {
  atLine: ['{file}, line {line}: {problem}', '{file} 第 {line} 行：{problem}'],
  atPart: ['{file}, line {line}, {part}: {problem}', '{file} 第 {line} 行，{part}：{problem}'],
  lineTooLong: [
    'is longer than {bytes} bytes. Each line must end with CRLF',
    '超过 {bytes} 字节，每行须以回车换行结束',
  ],
  notExchangeFile: [
    'an exchange file is GB18030 text that begins with {data} or {index} and then CRLF, and this does not',
    '这不是数据交换文件。交换文件是 GB18030 文本，首行为 {data} 或 {index}',
  ],
  badListedName: [
    '{name} is not of the form OFD_SENDER_RECEIVER_YYYYMMDD_TYPE.TXT',
    '{name} 不符合“OFD_创建人_接收人_YYYYMMDD_类型.TXT”的格式',
  ],
  unknownVersion: ['{text} is none of {versions}', '{text} 不是支持的版本（{versions}）'],
  notADate: ['{text} is not a date of the form YYYYMMDD', '{text} 不是 YYYYMMDD 格式的日期'],
  notAType: ['{text} is not a type such as 03', '{text} 不是文件类型（如 03）'],
  notACount: ['{text} is not a count', '{text} 不是有效的个数'],
  notACode: ['{text} is not a code of 1 to 20 letters or digits', '{text} 不是 1 至 20 位字母或数字的代码'],
  longText: ['a text of {length} characters', '长 {length} 个字符的内容'],
  outOfRange: ['must be from {least} to {most}', '须在 {least} 至 {most} 之间'],
  unknownField: [
    'version {version} has no field {name}, so its width is unknown',
    '版本 {version} 没有字段 {name}，无法确定其长度',
  ],
  listedTwice: ['the header lists this field twice', '文件头重复列出了此字段'],
  recordsCutShort: [
    'the file is cut short after {read} of {count} records. Ask the sender for the file again',
    '文件不完整，应有 {count} 条记录，只读到 {read} 条。请联系销售商重发',
  ],
  cutShort: [
    'the file is cut short before this line. Ask the sender for the file again',
    '文件不完整，缺少此行。请联系销售商重发',
  ],
  endsEarly: [
    'the header counts {count}, and the list ends after {found}. Ask the sender for the file again',
    '文件头记为 {count}，实际只有 {found}。请联系销售商重发',
  ],
  endsLate: [
    'the header counts {count}, so this line must be {mark}. Ask the sender for the file again',
    '文件头记为 {count}，此行应为结束标识 {mark}。请联系销售商重发',
  ],
  goesOn: [
    'the file goes on after {mark}. Send each file by itself',
    '结束标识 {mark} 之后还有内容，请将各文件分开提供',
  ],
  wrongLength: [
    "the record has {length} bytes, and the header's fields take {expected}. Ask the sender for the file again",
    '记录长 {length} 字节，而文件头所列字段共 {expected} 字节。请联系销售商重发',
  ],
  seemsUtf8: [
    "the record has {length} bytes, and the header's fields take {expected}. It seems to be UTF-8, and must be GB18030",
    '记录长 {length} 字节，而文件头所列字段共 {expected} 字节。文件像是 UTF-8 编码，须为 GB18030',
  ],
  notAFigure: [
    'is not a figure. It must be digits alone, padded on the left, with no sign or decimal point',
    '不是有效的数值，须全为数字、左侧补位，不带正负号和小数点',
  ],
  notText: [
    'is not GB18030 text, or ends within a character. Ask the sender to mend it',
    '不是 GB18030 文本，或末尾的汉字被截断。请联系销售商更正',
  ],
  badCode: [
    "{code} cannot be part of a file's name. Use a code of letters, digits, dots and hyphens",
    '{code} 不能用于文件名，代码只能含字母、数字、点和连字符',
  ],
  signed: ['{value} is not a decimal without a sign', '{value} 不是无符号的数值'],
  figureTooWide: [
    '{value} does not fit in {digits} digits and {decimals} decimals, and a figure is never cut',
    '{value} 超出 {digits} 位整数、{decimals} 位小数的长度，数值不能截断',
  ],
  unprintable: ['{value} has a character that cannot be printed', '{value} 含有不可打印的字符'],
  tooWide: [
    '{value} takes {length} bytes, and there is room for {room}',
    '{value} 长 {length} 字节，超出 {room} 字节的长度',
  ],
});
