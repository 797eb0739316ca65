import { messages } from '../../../messages/define.js';

export const say = messages('eventStore', {
  noLeader: ['No EventStoreDB leader was found in time.', '未能及时找到 EventStoreDB 的主节点。'],
  badUrl: [
    'Correct the EventStoreDB connection string, such as esdb://host:2113 ({problem}).',
    'EventStoreDB 连接串有误（{problem}），格式应如 esdb://host:2113。',
  ],
  cannotConnect: [
    'Cannot connect to EventStoreDB at {address}. Check that it runs, and its TLS settings.',
    '无法连接 {address} 上的 EventStoreDB，请检查其是否在运行，以及 TLS 设置。',
  ],
  silent: ['EventStoreDB sent nothing for {ms} ms.', 'EventStoreDB 在 {ms} 毫秒内没有返回任何数据。'],
  backlog: [
    'EventStoreDB has not answered {count} earlier calls.',
    'EventStoreDB 尚未响应之前的 {count} 次调用。',
  ],
  badCredentials: [
    'EventStoreDB does not accept the user name and password in EVENTSTORE_URL. Correct them, or enable that user.',
    'EventStoreDB 不接受 EVENTSTORE_URL 中的用户名和密码，请更正，或启用该用户。',
  ],
  inAll: ['the metadata of $all', '$all 的元数据'],
  inStream: ["that stream's metadata, or in the default ACL", '该事件流的元数据或默认 ACL'],
  denied: [
    'EventStoreDB does not let this user {action} {stream}. Name a user and password in EVENTSTORE_URL, and grant that user {acl} in {place}.',
    'EventStoreDB 不允许该用户对 {stream} {action}。请在 EVENTSTORE_URL 中指定用户名和密码，并向该用户授予 {acl}，授权位置为：{place}。',
  ],
  read: ['read', '执行读取'],
  readMetadata: ['read the metadata of', '读取元数据'],
  write: ['write', '执行写入'],
});
