import type { FreezeState } from '../../domain/kinds/freeze/events.js';
import { table } from './layout.js';

export function freezesTable(freezes: readonly FreezeState[]): string {
  return table(freezes, {
    Freeze: 'freeze_id',
    Fund: 'product_id',
    Distributor: 'distributor_id',
    Shares: 'qty',
    'Last day': 'ends_on',
    Released: 'released_at',
    Reason: 'reason',
  });
}
