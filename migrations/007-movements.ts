import type { Migration } from './migration.js';

// Dividends, splits, a money fund's income, transfers, reversals and an account's status.

export const CORE_MOVEMENTS: Migration = {
  name: '007-movements',
  extends: { core_trade: { columns: { income_paid: 'amount?' } } },
  creates: {
    core_movement: {
      columns: {
        date: 'date',
        customer_id: 'id',
        revision: 'integer',
        line: 'integer',
        group_id: 'id',
        kind: 'id',
        product_id: 'id',
        distributor_id: 'id',
        qty: 'amount',
        cost: 'amount?',
        cash: 'amount',
        fee: 'amount',
        fee_to_fund: 'amount',
        reverses: 'id?',
      },
      key: ['date', 'customer_id', 'revision', 'line'],
      indexes: { customer: ['customer_id'], product: ['product_id', 'kind'], kind: ['kind'] },
    },
    core_action_step: {
      columns: {
        product_id: 'id',
        ex_date: 'date',
        version: 'integer',
        status: 'id',
        kind: 'id?',
        per_share: 'factor?',
        pay_date: 'date?',
        ratio: 'factor?',
        nav: 'nav?',
      },
      key: ['product_id', 'ex_date', 'version'],
    },
    core_product_income: {
      columns: {
        product_id: 'id',
        date: 'date',
        income_per_10000: 'ratio',
        from_date: 'date?',
        compounds: 'flag',
      },
      key: ['product_id', 'date'],
    },
    core_dividend_method: {
      columns: { customer_id: 'id', product_id: 'id', distributor_id: 'id', method: 'id', at: 'instant' },
      key: ['customer_id', 'product_id', 'distributor_id'],
    },
    core_account_status: {
      columns: { customer_id: 'id', status: 'id', at: 'instant' },
      key: ['customer_id'],
    },
  },
};

export const RISK_MOVEMENTS: Migration = {
  name: '007-movements',
  extends: { risk_convert_detail: { columns: { income_paid: 'amount?' } } },
  creates: {
    risk_transfer: {
      columns: {
        group_id: 'id',
        status: 'id',
        at: 'instant',
        date: 'date',
        receipt_id: 'id',
        client_request_id: 'id',
        reason: 'id',
        product_id: 'id',
        from_customer_id: 'id',
        distributor_id: 'id',
        to_customer_id: 'id',
        to_distributor_id: 'id',
        qty: 'amount',
        cost_amount: 'amount',
      },
      key: ['group_id'],
      indexes: { status: ['status'] },
    },
  },
};
