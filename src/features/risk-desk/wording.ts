import { messages } from '../../messages/define.js';

export const say = messages('riskDesk', {
  noAlert: [
    '{customer_id} is on the watch list, and has no alert. {cause}',
    '客户 {customer_id} 在监控名单中，但未能生成预警。{cause}',
  ],
});
