import type { Migration } from './migration.js';

export const POSTING_SUMS: Migration = {
  name: '011-posting-sums',
  creates: {
    core_posting_sum: {
      // A whole fund's figures may have more digits than an amount, so they are text.
      columns: {
        parent: 'id',
        product_id: 'id',
        part: 'name',
        postings: 'integer',
        qty: 'name',
        transferred_qty: 'name',
        reinvested: 'name',
        cash: 'name',
        fee: 'name',
        fee_to_fund: 'name',
        rounding_diff: 'name',
        opening_lots: 'integer',
        early_lots: 'integer',
        weighted_qty: 'name',
      },
      key: ['parent', 'product_id', 'part'],
    },
  },
};
