import { messages } from '../../messages/define.js';

export const say = messages('dayEnd', {
  beforeCutOff: [
    'Orders for {date} come in until 15:00 in Shanghai. Confirm after that.',
    '{date} 的申请受理至北京时间 15:00，请在此之后再确认。',
  ],
  planChanged: {
    cli: [
      'The run would now do something other than its dry run showed. Make a new dry run, and look at it.',
      '现在执行的结果与预演时不同，请重新预演并核对。',
    ],
    console: [
      'The run would now do something other than its preview showed. Preview it again, and look at it.',
      '现在执行的结果与预览时不同，请重新预览并核对。',
    ],
  },
  waitsForFamily: [
    '{product_id} is fixed together with {other_id}, of the same family. {cause}',
    '基金 {product_id} 须与同一基金的另一份额类别 {other_id} 一并锁定。{cause}',
  ],
  waitsForTransfer: [
    'It waits for {group_id}, which is in transit. {cause}',
    '须等待在途的过户 {group_id} 完成。{cause}',
  ],
  cameLate: [
    'This order, or the NAV of {product_id} for {date}, came in after the run began. Run it again.',
    '该申请或基金 {product_id} 在 {date} 的净值是本次确认开始后才录入的，请重新执行。',
  ],
});
