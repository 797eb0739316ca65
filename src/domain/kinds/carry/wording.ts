import { messages } from '../../../messages/define.js';

export const say = messages('carry', {
  allReserved: ['Pending orders are for all its shares', '全部份额均有待确认的申请'],
  orderPending: ['{group_id}, dated {date}, is still pending', '{date} 的申请 {group_id} 尚未确认'],
  staysUnpaid: ['{why}, so its income stays unpaid.', '{why}，收益暂不结转。'],
});
