import { changedWatchlistEntries } from '../../../domain/catalog/changes.js';
import { slices } from '../../../domain/slices.js';
import { scanOrRefuse } from '../../risk-desk/scan.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { oneRowEach } from '../rows.js';
import { idCell, nameCell, namesCell, optional, required, yesNoCell } from '../sheet/index.js';

const ENTRIES_PER_EVENT = 100;

export const watchlist = defineKind({
  columns: {
    entry_id: required(idCell, '名单编号', '条目编号', '编号'),
    name: required(nameCell, '姓名', '名称'),
    aliases: optional(namesCell, '别名', '曾用名'),
    list: optional(nameCell, '名单', '名单类型', '名单来源'),
    active: optional(yesNoCell, '是否有效', '有效', '启用'),
  },
  guide: { about: about.watchlist(), notes: { active: note.yesByDefault() } },
  check(read, checking) {
    const { problems, services, caller } = checking;
    const rows = oneRowEach(read, (row) => row.entry_id, { problems, column: 'entry_id', copies: 'dropped' });
    const changes = slices(rows, ENTRIES_PER_EVENT).map((some): CatalogChange => ({
      rows: some,
      eventsFor(catalog) {
        const entries = changedWatchlistEntries(
          catalog,
          some.map(({ row, ...entry }) => entry),
        );
        return entries.length > 0 ? [{ type: 'WatchlistUpdated', data: { entries } }] : [];
      },
      count: ([event]) => (event?.type === 'WatchlistUpdated' ? event.data.entries.length : 0),
    }));
    // Also when nothing changed, since an earlier import may have stopped before its scan.
    return {
      ...catalogPlan(changes, checking),
      followUp: () => scanOrRefuse(services, caller).then(() => ({})),
    };
  },
});
