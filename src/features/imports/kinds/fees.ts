import { productOf, type Catalog } from '../../../domain/catalog/catalog.js';
import { redemptionFeeEvents, subscriptionFeeEvents } from '../../../domain/catalog/changes.js';
import type { Dated } from '../../../domain/catalog/version-draft.js';
import type {
  CatalogEvent,
  HolderType,
  ProductTerms,
  SubscriptionFee,
} from '../../../domain/catalog/events.js';
import { fundAt } from '../../../domain/catalog/fund.js';
import {
  redemptionRateWarning,
  scheduleProblem,
  subscriptionRateWarning,
  type TierRange,
} from '../../../domain/catalog/schedules.js';
import { liveMoment } from '../../../domain/catalog/versions.js';
import { decimal } from '../../../domain/decimal.js';
import { groupBy } from '../../../domain/slices.js';
import type { Message } from '../../../messages/message.js';
import { catalogPlan, type CatalogChange } from '../catalog-plan.js';
import { effectiveFromColumn, holderTypeColumn, productColumn } from '../common-columns.js';
import { about, note } from '../guide-wording.js';
import { defineKind, isKnownProduct, type Checking, type Plan } from '../kind.js';
import { FEE_MEANINGS } from '../meanings.js';
import type { Numbered } from '../rows.js';
import {
  amountOrZeroCell,
  daysCell,
  exclusive,
  optional,
  proportionCell,
  rateCell,
  required,
} from '../sheet/index.js';
import { say } from '../wording.js';

const holdDays = daysCell(99_999);

/** Above this, a redemption rate is more likely a percentage that lost its sign. */
const USUAL_RATE_LIMIT = '0.05';

export const fees = defineKind({
  columns: {
    product_id: productColumn,
    min_hold_days: required(holdDays, '持有天数下限', '最短持有天数', '最小持有天数', '起始天数'),
    max_hold_days: exclusive(optional(holdDays, '持有天数上限', '最长持有天数', '最大持有天数', '截止天数')),
    rate: required(rateCell, '赎回费率', '费率'),
    to_fund_ratio: optional(proportionCell, '计入基金财产比例', '归基金资产比例'),
    holder_type: holderTypeColumn,
    effective_from: effectiveFromColumn,
  },
  guide: {
    about: about.fees(),
    conditional: { max_hold_days: note.tierEnd() },
    notes: {
      min_hold_days: note.tierStart(),
      to_fund_ratio: note.byDefault({ value: '100%' }),
      holder_type: note.holderFees(),
      effective_from: note.effectiveFrom(),
    },
  },
  meanings: FEE_MEANINGS,
  check: (rows, checking) =>
    schedulePlan(rows, checking, {
      bounds: { min: 'min_hold_days', max: 'max_hold_days' },
      rangeOf: (row) => ({ min: String(row.min_hold_days), max: row.max_hold_days?.toString() ?? null }),
      warningOf: (type, row) =>
        decimal(row.rate).gt(USUAL_RATE_LIMIT)
          ? say.lostPercentSign({ rate: row.rate, percent: decimal(row.rate).times(100).toFixed() })
          : redemptionRateWarning(type, row),
      tierOf: ({ min_hold_days, max_hold_days = null, rate, to_fund_ratio }) => ({
        min_hold_days,
        max_hold_days,
        rate,
        to_fund_ratio,
      }),
      eventsOf: redemptionFeeEvents,
    }),
});

export const subscriptionFees = defineKind({
  columns: {
    product_id: productColumn,
    min_amount: required(amountOrZeroCell, '金额下限', '最低金额', '起始金额'),
    max_amount: exclusive(optional(amountOrZeroCell, '金额上限', '最高金额', '截止金额')),
    rate: optional(rateCell, '申购费率', '费率'),
    flat_fee: optional(amountOrZeroCell, '固定费用', '每笔费用'),
    effective_from: effectiveFromColumn,
  },
  guide: {
    about: about.subscriptionFees(),
    conditional: { max_amount: note.tierEnd(), rate: note.oneOfFees(), flat_fee: note.oneOfFees() },
    notes: { min_amount: note.tierStart(), effective_from: note.effectiveFrom() },
  },
  meanings: FEE_MEANINGS,
  check(rows, checking) {
    for (const { row, rate, flat_fee } of rows) {
      if ((rate === undefined) === (flat_fee === undefined))
        checking.problems.add(row, 'rate', say.rateOrFlatFee());
    }
    return schedulePlan(rows, checking, {
      bounds: { min: 'min_amount', max: 'max_amount' },
      rangeOf: (row) => ({ min: row.min_amount, max: row.max_amount ?? null }),
      warningOf: (type, { rate }) => (rate ? subscriptionRateWarning(type, rate) : undefined),
      tierOf: ({ min_amount, max_amount = null, rate = null, flat_fee = null }) => ({
        min_amount,
        max_amount,
        ...({ rate, flat_fee } as SubscriptionFee),
      }),
      eventsOf: subscriptionFeeEvents,
    });
  },
});

interface TierRow extends Numbered {
  readonly product_id: string;
  readonly holder_type?: HolderType;
  readonly effective_from?: string;
}

interface ScheduleKind<Row, Tier> {
  readonly bounds: { readonly min: string; readonly max: string };
  readonly rangeOf: (row: Row) => TierRange;
  readonly warningOf: (type: ProductTerms['product_type'], row: Row) => Message | undefined;
  readonly tierOf: (row: Row) => Tier;
  readonly eventsOf: (
    catalog: Catalog,
    productId: string,
    schedules: Dated<Tier[]>[],
    now: number,
    holderType?: HolderType,
  ) => CatalogEvent[];
}

/** A product's rows of one date and holder type are its whole schedule. */
function schedulePlan<Row extends TierRow, Tier>(
  rows: Row[],
  checking: Checking,
  kind: ScheduleKind<Row, Tier>,
): Plan {
  const { catalog, problems, warnings, services } = checking;
  const products = [...groupBy(rows, (row) => `${row.product_id} ${row.holder_type}`).values()].filter(
    ([first]) => isKnownProduct(first, checking),
  );
  const changes = products.map((own): CatalogChange => {
    const [{ product_id: productId, holder_type }] = own;
    const { product_type } = fundAt(
      productOf(catalog, productId),
      liveMoment(services.core.now()),
      undefined,
    ).terms;
    for (const row of own) {
      const warning = kind.warningOf(product_type, row);
      if (warning) warnings.ofRow(row.row, 'rate', warning);
    }
    const schedules = Array.from(
      groupBy(own, (row) => row.effective_from ?? null),
      ([effectiveFrom, tiers]) => {
        tiers.sort((a, b) => decimal(kind.rangeOf(a).min).cmp(kind.rangeOf(b).min));
        const problem = scheduleProblem(tiers.map(kind.rangeOf));
        if (problem)
          problems.add(
            (tiers[problem.tierIndex] ?? tiers[0]).row,
            kind.bounds[problem.bound],
            problem.message,
          );
        return { change: tiers.map(kind.tierOf), effectiveFrom };
      },
    );
    return {
      rows: own,
      eventsFor: (current, now) => kind.eventsOf(current, productId, schedules, now, holder_type),
    };
  });
  return catalogPlan(changes, checking);
}
