import type { Customer, CustomerEvent } from '../../domain/kinds/customer/events.js';
import { dataIn } from '../../domain/kinds/kind.js';
import type { AccountDecision } from '../../domain/kinds/registry.js';

/** The customer as the decision leaves them, if it opens or changes the account. */
export function customerIn({ events }: AccountDecision): Customer | undefined {
  return dataIn<CustomerEvent>(events, 'CustomerRegistered', 'CustomerUpdated');
}
