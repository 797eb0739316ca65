import type { CarryReport } from '../../features/day-end/carry.js';
import type { Message } from '../../messages/message.js';
import { table } from './layout.js';
import { inWords } from './voice.js';
import { say } from './wording.js';

type LeftOut = CarryReport['funds'][number]['passed_over'];

/** The holdings that a run did not reach. It lists only the first of them, and `count` is how many there are. */
export function describeLeftOut(heading: Message, count: number, listed: LeftOut): string | false {
  if (count === 0) return false;
  return [
    inWords(
      say.leftOut({
        heading,
        count,
        cut: count > listed.length ? say.firstListed({ count: listed.length }) : null,
      }),
    ),
    table(listed, {
      Customer: 'customer_id',
      Distributor: 'distributor_id',
      Code: 'error_code',
      Why: 'message',
    }),
  ].join('\n');
}
