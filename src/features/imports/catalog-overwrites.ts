import { declarationOf } from '../../domain/catalog/action-list.js';
import { actionOn } from '../../domain/catalog/actions.js';
import { isOpenOn, weekdaysOf } from '../../domain/catalog/calendar.js';
import { productOf, type Catalog } from '../../domain/catalog/catalog.js';
import type {
  CatalogEvent,
  Effective,
  RedemptionTier,
  SubscriptionTier,
} from '../../domain/catalog/events.js';
import { lastRow } from '../../domain/catalog/income-rows.js';
import { inForce, inForceOrFirst, liveMoment, momentAt, type Moment } from '../../domain/catalog/versions.js';
import { decimal } from '../../domain/decimal.js';
import { fundNameOf } from './named-funds.js';
import { overwritesIn, type Subject } from './overwrites.js';
import type { Overwrite } from './schemas.js';

/** What an event of an import replaces in the catalog. */
export function overwritesOf(catalog: Catalog, { type, data }: CatalogEvent, now: number): Overwrite[] {
  const fund = (product_id: string, date: string | null): Subject => ({
    product_id,
    name: fundNameOf(catalog, product_id, now),
    date,
  });
  const startOf = ({ effective_from, applies_from }: Effective): Moment =>
    effective_from === null ? liveMoment(now) : momentAt(Date.parse(applies_from ?? ''));

  switch (type) {
    case 'ProductTermsSet': {
      const before = inForceOrFirst(catalog.products.get(data.product_id)?.terms ?? [], startOf(data));
      return overwritesIn(fund(data.product_id, data.effective_from), before, data.terms);
    }
    case 'RedemptionFeesSet': {
      const { redemptionFees, holderFees } = productOf(catalog, data.product_id);
      const stored = data.holder_type ? (holderFees[data.holder_type] ?? []) : redemptionFees;
      const before = inForceOrFirst(stored, startOf(data));
      const subject = { ...fund(data.product_id, data.effective_from), subject_id: data.holder_type };
      return overwritesIn(subject, before && redemptionSchedule(before), redemptionSchedule(data.tiers));
    }
    case 'SubscriptionFeesSet': {
      const before = inForce(productOf(catalog, data.product_id).subscriptionFees, startOf(data));
      const subject = fund(data.product_id, data.effective_from);
      return overwritesIn(subject, before && subscriptionSchedule(before), subscriptionSchedule(data.tiers));
    }
    case 'ActionDeclared': {
      const before = actionOn(productOf(catalog, data.product_id), data.action.ex_date);
      const subject = fund(data.product_id, data.action.ex_date);
      return overwritesIn(subject, before && declarationOf(before), data.action);
    }
    case 'IncomePublished': {
      const { income } = productOf(catalog, data.product_id);
      return data.rows.flatMap(({ date, income_per_10000 }) => {
        const before = lastRow(income, date);
        return before?.date === date
          ? overwritesIn(fund(data.product_id, date), before, { income_per_10000 })
          : [];
      });
    }
    case 'DistributorsSet':
      return data.distributors.flatMap((after) => {
        const before = catalog.distributors.get(after.distributor_id);
        return overwritesIn({ subject_id: after.distributor_id, name: before?.name }, before, after);
      });
    case 'WatchlistUpdated':
      return data.entries.flatMap((after) => {
        const before = catalog.watchlist.get(after.entry_id);
        return overwritesIn({ subject_id: after.entry_id, name: before?.name }, before, after);
      });
    case 'CalendarYearSet':
      return weekdaysOf(data.year).flatMap((date) => {
        const is_open = isOpenOn(catalog, date);
        const before = is_open === undefined ? undefined : { is_open };
        return overwritesIn({ date }, before, { is_open: !data.closures.includes(date) });
      });
    default:
      return [];
  }
}

function redemptionSchedule(tiers: readonly RedemptionTier[]): Record<'rate' | 'to_fund_ratio', string[]> {
  const range = (tier: RedemptionTier): string => rangeOf(tier.min_hold_days, tier.max_hold_days);
  const kept = new Set(tiers.map((tier) => percentOf(tier.to_fund_ratio)));
  return {
    rate: tiers.map((tier) => `${range(tier)}: ${percentOf(tier.rate)}`),
    to_fund_ratio:
      kept.size === 1 ? [...kept] : tiers.map((tier) => `${range(tier)}: ${percentOf(tier.to_fund_ratio)}`),
  };
}

function subscriptionSchedule(tiers: readonly SubscriptionTier[]): { rate: string[] } {
  return {
    rate: tiers.map(
      ({ min_amount, max_amount, rate, flat_fee }) =>
        `${rangeOf(min_amount, max_amount)}: ${rate === null ? `¥${flat_fee}` : percentOf(rate)}`,
    ),
  };
}

function rangeOf(min: string | number, max: string | number | null): string {
  return max === null ? `≥${min}` : `${min}–${max}`;
}

function percentOf(rate: string): string {
  return `${decimal(rate).times(100).toFixed()}%`;
}
