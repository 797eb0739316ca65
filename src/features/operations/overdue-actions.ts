import { isRecorded } from '../../domain/catalog/action-list.js';
import type { Catalog } from '../../domain/catalog/catalog.js';
import { overdueThrough } from '../../domain/kinds/trade/orders.js';
import { compareText } from '../../domain/sorted.js';
import type { Status } from './status-schema.js';

/** Oldest first. One that is only declared is overdue when an order that is confirmed the day after its ex-date would be. */
export function overdueActions(catalog: Catalog, now: number): Status['overdue_actions'] {
  const through = overdueThrough(catalog, now);
  const overdue = [...catalog.products.values()].flatMap(({ id: product_id, actions }) =>
    actions.flatMap((action): Status['overdue_actions'] => {
      const { kind, ex_date, isFinished } = action;
      const status = isRecorded(action) ? 'recorded' : 'declared';
      return isFinished || (status === 'declared' && ex_date >= through)
        ? []
        : [{ product_id, kind, ex_date, status }];
    }),
  );
  return overdue.sort((a, b) => compareText(a.ex_date, b.ex_date));
}
