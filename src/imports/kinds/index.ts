import type { Kind } from '../plan.js';
import type { ImportKind } from '../schemas.js';
import { adjustments } from './adjustments.js';
import { calendar } from './calendar.js';
import { customers } from './customers.js';
import { fees, subscriptionFees } from './fees.js';
import { navs } from './navs.js';
import { holdings, lots } from './opening-balances.js';
import { products } from './products.js';
import { watchlist } from './watchlist.js';

export const KINDS: Record<ImportKind, Kind> = {
  calendar,
  products,
  fees,
  'subscription-fees': subscriptionFees,
  navs,
  watchlist,
  customers,
  lots,
  holdings,
  adjustments,
};
