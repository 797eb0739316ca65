import type { Migration } from './migration.js';

export const CONFIRMATIONS_DUE: Migration = {
  name: '009-exchange',
  creates: {
    risk_confirmation_due: {
      columns: { due_on: 'date', distributor_id: 'id', customer_id: 'id', revision: 'integer', event: 'id' },
      key: ['due_on', 'distributor_id', 'customer_id', 'revision'],
    },
  },
};
