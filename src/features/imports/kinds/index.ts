import type { Kind } from '../kind.js';
import type { ImportKind } from '../schemas.js';
import { dividends, splits } from './actions.js';
import { adjustments } from './adjustments.js';
import { calendar } from './calendar.js';
import { customers } from './customers.js';
import { distributors } from './distributors.js';
import { dividendMethods } from './dividend-methods.js';
import { fees, subscriptionFees } from './fees.js';
import { freezes } from './freezes.js';
import { holdings } from './holdings.js';
import { income } from './income.js';
import { lots } from './lots.js';
import { navs } from './navs.js';
import { products } from './products.js';
import { watchlist } from './watchlist.js';

export const KINDS: Record<ImportKind, Kind> = {
  products,
  fees,
  'subscription-fees': subscriptionFees,
  navs,
  dividends,
  splits,
  income,
  distributors,
  customers,
  lots,
  holdings,
  adjustments,
  freezes,
  'dividend-methods': dividendMethods,
  calendar,
  watchlist,
};
