import type { CarryReport } from '../../features/day-end/carry.js';
import { counted, table } from './layout.js';

type LeftOut = CarryReport['funds'][number]['passed_over'];

/** The holdings that a run did not reach. It lists only the first of them, and `count` is how many there are. */
export function describeLeftOut(heading: string, count: number, listed: LeftOut): string | false {
  if (count === 0) return false;
  return [
    `${heading}: ${counted(count, 'holding')}.${count > listed.length ? ` These are the first ${listed.length}.` : ''}`,
    table(listed, {
      Customer: 'customer_id',
      Distributor: 'distributor_id',
      Code: 'error_code',
      Why: 'message',
    }),
  ].join('\n');
}
