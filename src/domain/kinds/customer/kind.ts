import type { AuditAction } from '../../audit-actions.js';
import type { CustomerId } from '../../units.js';
import type { AccountStatus } from '../account-status/events.js';
import { dataIn, type EventType, type Kind } from '../kind.js';
import { putCustomer } from './decide.js';
import { checkPrecondition, type Precondition } from './etag.js';
import { DEFAULT_HOLDER_TYPE, type Customer, type CustomerChange, type CustomerEvent } from './events.js';

export interface PutCustomer {
  readonly type: 'PutCustomer';
  readonly change: CustomerChange;
  readonly precondition?: Precondition;
}

export interface CustomerView extends Customer {
  readonly customer_id: CustomerId;
  readonly status: AccountStatus;
}

const customerSet = (action: AuditAction): EventType<Customer, PutCustomer, CustomerEvent> => ({
  postings: null,
  evolve: (account, customer, undo) => undo.assign(account, 'customer', customer),
  command: (customer) => ({
    type: 'PutCustomer',
    change: Object.fromEntries(Object.entries(customer).filter(([, value]) => value !== null)),
  }),
  audit: (customer) => [action, customer],
  upcast: (customer) => (customer.holder_type ? customer : { ...customer, holder_type: DEFAULT_HOLDER_TYPE }),
});

export const CUSTOMER_UPDATED = 'customer_updated';

export const customerKind: Kind<PutCustomer, CustomerEvent, Omit<CustomerView, 'status'> | undefined> = {
  commands: {
    PutCustomer(account, { change, precondition }, context) {
      if (precondition) checkPrecondition(account, precondition);
      return putCustomer(account, change, context);
    },
  },
  events: {
    CustomerRegistered: customerSet('account_opened'),
    CustomerUpdated: customerSet(CUSTOMER_UPDATED),
  },
  result({ subject, events }) {
    const stored = dataIn<CustomerEvent>(events, 'CustomerRegistered', 'CustomerUpdated');
    return stored && { customer_id: subject, ...stored };
  },
  sheet: null,
};
