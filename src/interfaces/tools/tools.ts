import { z } from 'zod';
import { moneyText, ZERO } from '../../domain/decimal.js';
import { amountField, idField, instantField, keyField, proportionField } from '../../domain/fields.js';
import { customerOfGroup } from '../../domain/ids.js';
import { redeemSchema, TRADE_TYPES } from '../../domain/kinds/trade/requests.js';
import type { GroupResult } from '../../domain/kinds/trade/result.js';
import { pageQuerySchema } from '../../domain/paging.js';
import { periodSchema } from '../../features/audit/schemas.js';
import { registerQuerySchema } from '../../features/books/schemas.js';
import { suitabilityQuerySchema } from '../../features/risk-desk/risk-desk.js';
import { holdingsQuerySchema } from '../../ledger/holdings.js';
import { navsQuerySchema } from '../../ledger/products.js';
import { alertFilter, movementFilter } from '../../stores/tables/queries/filters.js';
import { ROLES } from '../auth/context.js';
import { dealingField, quoteFor, type QuoteRequest } from '../responses/quote.js';
import { resultFor, resultsFor } from '../responses/visible-result.js';
import { tool } from './tool.js';

const customer = { customer_id: idField };
const fund = { product_id: idField };
const owner = ({ customer_id }: { customer_id: string }): string => customer_id;

export const TOOLS = [
  tool({
    name: 'query_holdings',
    description:
      "A customer's holdings, with free and sellable shares, cost, market value and unpaid income, now or as of a date. " +
      'by_distributor splits each fund by where it is held, with its dividend method.',
    roles: ROLES,
    input: holdingsQuerySchema.extend(customer),
    owner,
    run: (ledger, { customer_id, ...query }, _auth, options) => ledger.holdings(customer_id, query, options),
  }),
  tool({
    name: 'query_recent_trades',
    description:
      "A customer's trades and orders, newest first. total_amount adds up the completed ones on this page, " +
      "and counts a conversion's money once.",
    roles: ROLES,
    input: pageQuerySchema.extend(customer),
    owner,
    async run(ledger, { customer_id, ...query }, auth) {
      const page = resultsFor(auth, await ledger.trades(customer_id, query));
      return { ...page, total_amount: totalInAmountView(page.items) };
    },
  }),
  tool({
    name: 'query_movements',
    description:
      "A customer's dividends, splits, carried income, transfers, reversals and adjustments, newest first.",
    roles: ROLES,
    input: movementFilter.extend(customer),
    owner,
    async run(ledger, filter) {
      // An unknown customer is refused, where the list would only be empty.
      await ledger.customer(filter.customer_id);
      return ledger.movements(filter);
    },
  }),
  tool({
    name: 'query_conversion',
    description:
      'The status and figures of one conversion, subscription, redemption, dividend, split, carry or transfer, ' +
      'by its group id.',
    roles: ROLES,
    input: z.strictObject({ group_id: keyField }),
    owner: ({ group_id }) => customerOfGroup(group_id),
    run: async (ledger, { group_id }, auth) => resultFor(auth, await ledger.group(group_id)),
  }),
  tool({
    name: 'query_fund_actions',
    description: "A fund's dividends and splits, newest first, with those that are declared and not yet run.",
    roles: ROLES,
    input: navsQuerySchema.extend(fund),
    run: (ledger, { product_id, ...query }) => ledger.actions(product_id, query),
  }),
  tool({
    name: 'query_fund_income',
    description: "A money fund's published income for 10,000 shares, newest first.",
    roles: ROLES,
    input: navsQuerySchema.extend(fund),
    run: (ledger, { product_id, ...query }) => ledger.income(product_id, query),
  }),
  tool({
    name: 'query_statement',
    description:
      "A customer's statement for a period, both days included: the shares at its start and end, and every " +
      'movement between. cash is positive as it goes to the holder.',
    roles: ROLES,
    input: periodSchema.safeExtend(customer),
    owner,
    run: (ledger, { customer_id, ...period }, _auth, options) =>
      ledger.statement(customer_id, period, options),
  }),
  tool({
    name: 'query_register',
    description:
      "Who holds a fund, now or as of a date: its total, the count of holders, the institutions' part, the ten " +
      'largest, and a page of holdings.',
    roles: ['auditor', 'ops'],
    input: registerQuerySchema.extend(fund),
    run: (ledger, { product_id, ...query }, _auth, options) => ledger.register(product_id, query, options),
  }),
  tool({
    name: 'quote_trade',
    description: 'The figures, or the refusal, that a trade would get now. Nothing is traded or stored.',
    roles: ['trader', 'customer'],
    input: z.strictObject({
      ...customer,
      trade_type: z.enum(TRADE_TYPES),
      from_product_id: idField.optional().describe('To convert.'),
      to_product_id: idField.optional().describe('To convert.'),
      product_id: idField.optional().describe('To subscribe or redeem.'),
      qty: amountField.optional().describe('Shares, to convert or redeem.'),
      amount: amountField.optional().describe('Money, to subscribe, or to redeem in place of qty.'),
      fee_discount: proportionField.optional().describe('From 0 to 1. For traders only.'),
      distributor_id: idField.optional().describe('Default: direct. Any other is for traders only.'),
      applied_at: instantField.optional().describe('When the distributor took the order. For traders only.'),
      on_large_redemption: redeemSchema.shape.on_large_redemption.describe('To redeem. Default: defer.'),
      dealing: dealingField,
    }),
    owner,
    run: (ledger, request, auth) => quoteFor(ledger, auth, request as QuoteRequest),
  }),
  tool({
    name: 'check_suitability',
    description: "Whether a customer's risk assessment allows buying a fund today, and if not, why.",
    roles: ['risk_officer', 'trader'],
    input: suitabilityQuerySchema,
    run: (ledger, query) => ledger.checkSuitability(query),
  }),
  tool({
    name: 'query_alerts',
    description: 'Risk alerts, newest first, with the rules that each one hit.',
    roles: ['risk_officer', 'auditor'],
    agent: 'risk',
    input: alertFilter,
    run: (ledger, filter) => ledger.alerts(filter),
  }),
  tool({
    name: 'query_profile',
    description: "A customer's monitoring level: normal, watch or high.",
    roles: ['risk_officer', 'auditor'],
    agent: 'risk',
    input: z.strictObject(customer),
    run: (ledger, { customer_id }) => ledger.profile(customer_id),
  }),
];

/** The money that left a fund, with any forced redemption, or else what a subscriber paid. */
function totalInAmountView(trades: readonly GroupResult[]): string {
  const amounts = trades
    .filter(({ status }) => status === 'completed')
    .flatMap(({ out_amount, amount, forced_redeem }) => [out_amount ?? amount, forced_redeem?.out_amount]);
  return moneyText(
    amounts.reduce((total, amount) => (amount === undefined ? total : total.plus(amount)), ZERO),
  );
}
