import { calendarEvents } from '../../domain/catalog/changes.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { defineKind } from '../kind.js';
import { groupBy } from '../rows.js';
import { dateCell, required } from '../sheet/index.js';

export const calendar = defineKind({
  columns: { date: required(dateCell, '休市日期', '休市日', '日期') },
  unused: ['节日', '名称', '备注', '说明', 'holiday', 'note'],
  check(rows, checking) {
    const years = [...groupBy(rows, ({ date }) => date.slice(0, 4))];
    for (const [year, [first, ...others]] of years) {
      // Vendors also publish the opposite list, and loading it would close the market all year.
      if (others.length >= 180)
        checking.problems.add(
          first.row,
          'date',
          `${year} has too many dates. List the closures, not the trading days`,
        );
    }
    const changes = years.map(([, own]): CatalogChange => ({
      rows: own,
      eventsFor: (catalog) =>
        calendarEvents(
          catalog,
          own.map(({ date }) => date),
        ),
    }));
    return catalogPlan(changes, checking);
  },
});
