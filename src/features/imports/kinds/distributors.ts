import { changedDistributors } from '../../../domain/catalog/distributors.js';
import { slices } from '../../../domain/slices.js';
import { DIRECT } from '../../../domain/units.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { DISTRIBUTOR_ALIASES, DISTRIBUTOR_NAME_ALIASES } from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { defineKind } from '../kind.js';
import { oneRowEach } from '../rows.js';
import { codesLike } from '../sheet/distributor-codes.js';
import { choiceCell, idCell, nameCell, optional, required, yesNoCell } from '../sheet/index.js';
import { say } from '../wording.js';

const DISTRIBUTORS_PER_EVENT = 100;

const exchangeVersion = choiceCell({ '20': ['2', 'V20'], '21': ['V21'], '22': ['V22'] });

export const distributors = defineKind({
  columns: {
    distributor_id: required(idCell, ...DISTRIBUTOR_ALIASES, '机构代码', '代码'),
    name: required(nameCell, ...DISTRIBUTOR_NAME_ALIASES, '机构名称', '名称'),
    active: optional(yesNoCell, '是否有效', '有效', '是否启用', '启用', '状态'),
    exchange_version: optional(exchangeVersion, '接口版本', '协议版本', '数据交换版本'),
    assesses_customers: optional(yesNoCell, '自行评估适当性', '是否自行评估', '自行评估'),
  },
  guide: {
    about: about.distributors(),
    notes: {
      active: note.yesByDefault(),
      exchange_version: note.byDefault({ value: '21' }),
      assesses_customers: note.assesses(),
    },
  },
  check(read, checking) {
    const { catalog, problems } = checking;
    const rows = oneRowEach(read, (row) => row.distributor_id, {
      problems,
      column: 'distributor_id',
      copies: 'dropped',
    });
    for (const { row, distributor_id, active } of rows) {
      if (distributor_id === DIRECT && active === false) problems.add(row, 'active', say.directInactive());
      // A file that a spreadsheet has saved must not add `2` beside `002`, or rename the wrong distributor.
      const [namesake] = catalog.distributors.has(distributor_id)
        ? []
        : codesLike(distributor_id, catalog.distributors.keys());
      if (namesake) problems.add(row, 'distributor_id', say.perhapsDistributor({ distributor_id: namesake }));
    }
    const changes = slices(rows, DISTRIBUTORS_PER_EVENT).map((some): CatalogChange => ({
      rows: some,
      eventsFor(current) {
        const changed = changedDistributors(
          current.distributors,
          some.map(({ row, ...change }) => change),
        );
        return changed.length > 0 ? [{ type: 'DistributorsSet', data: { distributors: changed } }] : [];
      },
      count: ([event]) => (event?.type === 'DistributorsSet' ? event.data.distributors.length : 0),
    }));
    return catalogPlan(changes, checking);
  },
});
