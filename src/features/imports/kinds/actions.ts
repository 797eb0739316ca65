import { actionOn, declarationEvents } from '../../../domain/catalog/actions.js';
import { productOf, type Product } from '../../../domain/catalog/catalog.js';
import type { Declaration } from '../../../domain/catalog/events.js';
import { dateOf, type IsoDate } from '../../../domain/dates.js';
import { decimal } from '../../../domain/decimal.js';
import { validationFailed } from '../../../domain/errors.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { fundsIn, inDateOrder, optionalProductColumn } from '../fund-rows.js';
import { about, note } from '../guide-wording.js';
import { defineKind, type Checking, type Plan } from '../kind.js';
import type { Numbered } from '../rows.js';
import { dateCell, dividendCell, optional, required, splitRatioCell, type RowOf } from '../sheet/index.js';
import { say } from '../wording.js';

const NOTICE_COLUMNS = ['年份', '公告日期', '权益登记日', '登记日', '备注', 'ann_date', 'record_date'];

const dividendColumns = {
  product_id: optionalProductColumn,
  ex_date: required(dateCell, '除息日', '除息日期', '除权除息日', '除权日', '场外除息日', 'ex_dividend_date'),
  per_share: optional(
    dividendCell(1),
    '每份分红',
    '单位分红',
    '每份派现金',
    '每份派现',
    '每份红利',
    'div_cash',
  ),
  per_10_shares: optional(
    dividendCell(10),
    '每10份分红',
    '每十份分红',
    '每10份派现金',
    '每10份派现',
    '每10份基金份额分红数',
  ),
  pay_date: optional(dateCell, '发放日', '分红发放日', '红利发放日', '现金红利发放日', '派息日', '发放日期'),
};

export const dividends = defineKind({
  columns: dividendColumns,
  guide: {
    about: about.dividends(),
    conditional: {
      product_id: note.unlessFundIsNamed(),
      per_share: note.oneOfDividends(),
      per_10_shares: note.oneOfDividends(),
    },
    notes: { pay_date: note.payDate() },
  },
  unused: NOTICE_COLUMNS,
  options: ['product'],
  check: (rows, checking) =>
    declarationPlan(rows, checking, (row, product) => dividendOf(row, product, checking.options.force)),
});

export const splits = defineKind({
  columns: {
    product_id: optionalProductColumn,
    ex_date: required(dateCell, '折算日', '拆分折算日', '拆分日', '份额折算日', '折算日期', '除权日'),
    ratio: required(
      splitRatioCell,
      '折算比例',
      '拆分折算比例',
      '拆分比例',
      '份额折算比例',
      '拆分折算',
      'split_ratio',
    ),
  },
  guide: {
    about: about.splits(),
    conditional: { product_id: note.unlessFundIsNamed() },
    notes: { ex_date: note.splitDate() },
  },
  unused: [...NOTICE_COLUMNS, '拆分类型'],
  options: ['product'],
  check: (rows, checking) =>
    declarationPlan(rows, checking, ({ ex_date, ratio }) => ({ kind: 'split', ex_date, ratio })),
});

/** Both amounts have been read as the cash for one share. */
function dividendOf(row: RowOf<typeof dividendColumns>, product: Product, force: boolean): Declaration {
  const { ex_date, per_10_shares, per_share = per_10_shares } = row;
  if (per_share === undefined) throw validationFailed({ field: 'per_share', message: say.noDividend() });
  if (per_share !== (per_10_shares ?? per_share))
    throw validationFailed({ field: 'per_10_shares', message: say.notTenTimes({ per_share }) });
  const stored = actionOn(product, ex_date);
  const kept = stored?.kind === 'dividend' ? stored : undefined;
  const { latestNav } = product;
  const takesAll = latestNav && latestNav.nav_date < ex_date && decimal(per_share).gte(latestNav.nav);
  if (takesAll && !force && kept?.per_share !== per_share) {
    const message = say.dividendTakesAll({ per_share, nav: latestNav.nav });
    throw validationFailed({ field: row.per_share ? 'per_share' : 'per_10_shares', message });
  }
  return { kind: 'dividend', ex_date, per_share, pay_date: row.pay_date ?? kept?.pay_date ?? null };
}

async function declarationPlan<Row extends Numbered & { product_id?: string; ex_date: IsoDate }>(
  read: Row[],
  checking: Checking,
  declarationOf: (row: Row, product: Product) => Declaration,
): Promise<Plan> {
  const { services, catalog, options, problems, warnings } = checking;
  const today = dateOf(services.core.now());
  const changes = (await fundsIn(read, checking)).flatMap(({ productId, rows }) =>
    inDateOrder(rows, 'ex_date', problems).map((row): CatalogChange => {
      if (row.ex_date < today && !actionOn(productOf(catalog, productId), row.ex_date))
        warnings.ofFile(say.wentEx({ product_id: productId, date: row.ex_date }));
      return {
        rows: [row],
        eventsFor: (current) =>
          declarationEvents(
            current,
            productId,
            declarationOf(row, productOf(current, productId)),
            options.force,
          ),
      };
    }),
  );
  return catalogPlan(changes, checking);
}
