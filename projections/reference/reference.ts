import { ONLY_DIRECT } from '../../src/domain/catalog/distributors.js';
import type {
  CatalogEvent,
  Distributor,
  NavEvent,
  RedemptionTier,
  SubscriptionTier,
} from '../../src/domain/catalog/events.js';
import { completeTerms } from '../../src/domain/catalog/terms.js';
import type { DataOf } from '../../src/domain/decision.js';
import type { AccountDecision } from '../../src/domain/kinds/registry.js';
import { keptPartOf, termsOf } from '../../src/domain/search-terms.js';
import { flag, rowOf, sixPlaces, type Projection, type TableRow } from '../projection.js';
import { CUSTOMERS } from '../tallies.js';
import { actionStepRow, incomeRows, isActionEvent } from './actions.js';
import {
  coreAccountStatus,
  coreActionStep,
  coreCustomer,
  coreCustomerTerm,
  coreDistributor,
  coreDividendMethod,
  coreFeeRule,
  coreProduct,
  coreProductIncome,
  coreProductNav,
} from './tables.js';

/** Products with their NAVs, fees, actions and income, customers with their choices, and distributors. */
export const reference: Projection = {
  name: 'reference',
  database: 'core',
  checkpointTable: 'reference_checkpoint',
  tables: [
    coreProduct,
    coreProductNav,
    coreFeeRule,
    coreCustomer,
    coreCustomerTerm,
    coreDistributor,
    coreActionStep,
    coreProductIncome,
    coreDividendMethod,
    coreAccountStatus,
  ],
  tallies: [CUSTOMERS],
  changes: [[coreProduct, coreCustomerTerm, coreDistributor]],
  rowsOf(decision) {
    switch (decision.kind) {
      case 'account':
        return customerRows(decision);
      case 'catalog':
        return [
          // No event brings `direct`, so its row comes with the catalog's first.
          ...(decision.revision === 0 ? Array.from(ONLY_DIRECT.values(), distributorRow) : []),
          ...decision.events.flatMap((event, index) => catalogRows(event, decision.revision + index)),
        ];
      case 'nav':
        return decision.events.flatMap((event) => navRows(decision.subject, event));
      case 'operations':
      case 'restore':
        return [];
    }
  },
};

function customerRows({ subject: customer_id, revision, at, events }: AccountDecision): TableRow[] {
  const rows: TableRow[] = [];
  for (const { type, data } of events) {
    if (type === 'CustomerRegistered' || type === 'CustomerUpdated') {
      rows.push(rowOf(coreCustomer, { customer_id, ...data }));
      for (const term of termsOf(customer_id, data.name))
        rows.push(rowOf(coreCustomerTerm, { term: keptPartOf(term), customer_id, revision }));
    } else if (type === 'DividendMethodChosen')
      rows.push(rowOf(coreDividendMethod, { customer_id, ...data, at }));
    else if (type === 'AccountStatusSet')
      rows.push(rowOf(coreAccountStatus, { customer_id, status: data.status, at }));
    else if (type === 'SharesTransferredIn' && data.reopens)
      rows.push(rowOf(coreAccountStatus, { customer_id, status: 'active', at }));
  }
  return rows;
}

function navRows(productId: string, { type, data }: NavEvent): TableRow[] {
  const navs = type === 'NavsRecorded' ? data.navs : [data];
  return navs.map(({ nav_date, nav }) => rowOf(coreProductNav, { product_id: productId, nav_date, nav }));
}

function catalogRows(event: CatalogEvent, revision: number): TableRow[] {
  if (isActionEvent(event)) return [actionStepRow(event, revision)];
  const { type, data } = event;
  if (type === 'IncomePublished') return incomeRows(data);
  if (type === 'ProductTermsSet') return data.is_newest ? [productRow(data)] : [];
  if (type === 'DistributorsSet') return data.distributors.map(distributorRow);
  if (type === 'RedemptionFeesSet') return feeRows('redeem', revision, data);
  return type === 'SubscriptionFeesSet' ? feeRows('subscribe', revision, data) : [];
}

function distributorRow(distributor: Distributor): TableRow {
  return rowOf(coreDistributor, {
    ...distributor,
    active: flag(distributor.active),
    assesses_customers: flag(distributor.assesses_customers),
  });
}

function productRow({
  product_id,
  effective_from,
  terms: stored,
}: DataOf<CatalogEvent, 'ProductTermsSet'>): TableRow {
  const terms = completeTerms(stored);
  return rowOf(coreProduct, {
    product_id,
    ...terms,
    subscribe_fee_rate: sixPlaces(terms.subscribe_fee_rate),
    can_subscribe: flag(terms.can_subscribe),
    can_redeem: flag(terms.can_redeem),
    large_redemption_threshold: sixPlaces(terms.large_redemption_threshold),
    income_compounds: flag(terms.income_compounds),
    effective_from,
  });
}

function feeRows(
  feeType: 'redeem' | 'subscribe',
  version: number,
  schedule: DataOf<CatalogEvent, 'RedemptionFeesSet' | 'SubscriptionFeesSet'>,
): TableRow[] {
  return schedule.tiers.map((tier: RedemptionTier | SubscriptionTier, index) =>
    rowOf(coreFeeRule, {
      product_id: schedule.product_id,
      fee_type: feeType,
      version,
      tier: index + 1,
      effective_from: schedule.effective_from,
      applies_from: schedule.applies_from,
      holder_type: 'holder_type' in schedule ? (schedule.holder_type ?? null) : null,
      min_hold_days: null,
      max_hold_days: null,
      min_amount: null,
      max_amount: null,
      flat_fee: null,
      ...tier,
      rate: tier.rate === null ? null : sixPlaces(tier.rate),
      to_fund_ratio: 'to_fund_ratio' in tier ? sixPlaces(tier.to_fund_ratio) : null,
    }),
  );
}
