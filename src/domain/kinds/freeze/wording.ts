import { messages } from '../../../messages/define.js';

export const say = messages('freeze', {
  inPast: ['must not be in the past', '不能早于今天'],
  notFound: [
    '{customer_id} has no freeze {freeze_id}. Check the id.',
    '客户 {customer_id} 名下没有冻结 {freeze_id}，请核对冻结编号。',
  ],
});
