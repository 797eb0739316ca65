import type { Migration } from './migration.js';

/** What operators have signed off, and the audit log by actor. */
export const EVENING: Migration = {
  name: '013-evening',
  extends: { audit_log: { indexes: { actor: ['actor'] } } },
  creates: {
    risk_sign_off: {
      columns: {
        date: 'date',
        step: 'id',
        distributor_id: 'id',
        status: 'id',
        revision: 'integer',
        at: 'instant',
        actor: 'name',
        note: 'name?',
      },
      key: ['date', 'step', 'distributor_id'],
    },
    risk_correction: {
      columns: { product_id: 'id', event: 'id', next_revision: 'integer', at: 'instant', actor: 'name' },
      key: ['product_id', 'event'],
    },
  },
};
