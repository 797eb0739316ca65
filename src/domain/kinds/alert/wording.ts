import { messages } from '../../../messages/define.js';

export const say = messages('alert', {
  handledAlready: [
    'Alert {alert_id} is already {status}, and is handled only once.',
    '预警 {alert_id} {status}，不能重复处理。',
  ],
  notFound: ['There is no alert {alert_id}. Check the id.', '预警 {alert_id} 不存在，请核对预警编号。'],
});
