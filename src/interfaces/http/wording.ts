import { messages } from '../../messages/define.js';

export const say = messages('http', {
  rebuildByCommand: {
    cli: [
      'A server never uses the MySQL administrator. Run "fund-ledger rebuild" instead.',
      '服务器不使用 MySQL 管理员账号，请改为运行“fund-ledger rebuild”。',
    ],
    console: [
      'Tables in MySQL are rebuilt from the command line. Ask the administrator.',
      'MySQL 中的数据表须通过命令行重建，请联系系统管理员。',
    ],
  },
  agentTypeNeeded: [
    'Send the header X-Agent-Type, with one of {types}.',
    '请在请求头 X-Agent-Type 中指定以下之一：{types}。',
  ],
  agentTypeFixed: [
    'This caller is the {type} agent. Leave X-Agent-Type out.',
    '调用方已被指定为 {type} 智能体，请去掉 X-Agent-Type。',
  ],
  keyForBatch: [
    'cannot stand for a batch. Give each trade its own {#client_request_id}',
    '不能用于批量交易，请为每笔交易分别指定{#client_request_id}',
  ],
  batchTooLarge: ['A batch holds at most {limit} trades. Split it.', '每批最多 {limit} 笔交易，请分批提交。'],
  keysDiffer: ['differs from the Idempotency-Key header', '与请求头 Idempotency-Key 不一致'],
  repeated: ['must be given once', '只能指定一次'],
  notJsonType: ['must be application/json', '须为 application/json'],
  notObject: ['must be a JSON object', '须为 JSON 对象'],
  notUtf8: ['must be UTF-8', '须为 UTF-8 编码'],
  notJson: ['is not valid JSON: {cause}', '不是有效的 JSON：{cause}'],
  unsupported: ['is not supported', '不支持'],
  cutShort: ['was cut short', '未传输完整'],
  bodyTooLarge: [
    "The body is larger than this route's {limit} bytes. Send it in smaller parts.",
    '提交的内容超过 {limit} 字节的上限，请分成几部分提交。',
  ],
  badEscape: ['has a % that starts no valid escape', '含有无效的 % 转义'],
  portInUse: ['it is already in use', '端口已被占用'],
  cannotListen: {
    cli: [
      'Cannot listen on port {port} of {host}: {cause}. Choose another with --port or --host.',
      '无法监听 {host} 的 {port} 端口：{cause}。请用 --port 或 --host 另行指定。',
    ],
  },
  noRoute: [
    'No route has this method and path. /docs lists them.',
    '没有与该方法和路径对应的接口，接口列表见 /docs。',
  ],
  internalError: [
    "The ledger failed unexpectedly. Its log has the cause, under this answer's trace id.",
    '系统发生意外错误，可凭本次请求的追踪号在运行日志中查找原因。',
  ],
  filesRunning: [
    '{count} imports or submissions are running. Retry when one has ended.',
    '已有 {count} 个导入或申请文件正在处理，请等其中一个结束后重试。',
  ],
  notForm: {
    cli: [
      'must not be a form. Send the file itself as the body: curl --data-binary @FILE',
      '不能是表单。请直接以文件作为请求体：curl --data-binary @FILE',
    ],
  },
});
