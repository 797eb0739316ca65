import type { Migration } from './migration.js';

export const SEARCH_TERMS: Migration = {
  name: '010-search',
  creates: {
    core_customer_term: {
      columns: { term: 'id', customer_id: 'id', revision: 'integer' },
      key: ['term', 'customer_id'],
    },
  },
};
