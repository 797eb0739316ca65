import type { Extension, Migration } from './migration.js';

const FORCED: Extension = {
  columns: {
    forced_qty: 'amount?',
    forced_out_amount: 'amount?',
    forced_redeem_fee: 'amount?',
    forced_net_amount: 'amount?',
  },
};

/** The columns of a forced redemption, and what each customer's record has said. */
export const RECORDS: Migration = {
  name: '005-records',
  extends: { risk_group: FORCED, risk_convert_detail: FORCED },
  creates: {
    risk_customer_history: {
      columns: {
        customer_id: 'id',
        revision: 'integer',
        name: 'name',
        risk_level: 'id?',
        risk_expires_at: 'date?',
        assessed_at: 'date?',
      },
      key: ['customer_id', 'revision'],
    },
  },
};
