import { handleAlert, nameAlertEvents, rescreeningEvents } from '../risk/alerts.js';
import { customerOf, type Account } from './account.js';
import { adjustShares } from './adjustments.js';
import type { Context, TradeToScreen } from './context.js';
import { checkPrecondition, type Precondition } from './customer-etag.js';
import { putCustomer } from './customer.js';
import type { AccountEvent, RuleHit } from './events.js';
import { freezeShares, releaseShares } from './freezes.js';
import { loadOpeningLots, type OpeningLots } from './opening-lots.js';
import { cancelOrder, confirmOrder, expireOrder } from './orders.js';
import type {
  Adjustment,
  AlertHandling,
  CustomerChange,
  Dealing,
  FreezeRequest,
  TradeRequest,
} from './requests.js';
import { decideTrade } from './trade.js';

/** The commands about an order or a trade find it by the context's group id. */
export type Command =
  | { readonly type: 'Trade'; readonly request: TradeRequest; readonly dealing: Dealing }
  | { readonly type: 'ConfirmOrder' | 'CancelOrder' | 'ExpireOrder' | 'ScreenName' }
  | { readonly type: 'PutCustomer'; readonly change: CustomerChange; readonly precondition?: Precondition }
  | { readonly type: 'LoadOpeningLots'; readonly opening: OpeningLots }
  | { readonly type: 'AdjustShares'; readonly adjustment: Adjustment }
  | { readonly type: 'FreezeShares'; readonly request: FreezeRequest }
  | { readonly type: 'ReleaseShares'; readonly freezeId: string }
  | { readonly type: 'HandleAlert'; readonly alertId: string; readonly handling: AlertHandling }
  /** `hits` are what the rules find on the state that `trade` met, which only its stream still has. */
  | { readonly type: 'Rescreen'; readonly trade: TradeToScreen; readonly hits: readonly RuleHit[] };

/** The events that a command gives: none if it changes nothing. A refusal is a thrown `LedgerError`. */
export function decide(account: Account, command: Command, context: Context): AccountEvent[] {
  switch (command.type) {
    case 'Trade':
      return decideTrade(account, command.request, command.dealing, context);
    case 'ConfirmOrder':
      return confirmOrder(account, context);
    case 'CancelOrder':
      return cancelOrder(account, context);
    case 'ExpireOrder':
      return expireOrder(account, context);
    case 'PutCustomer':
      if (command.precondition) checkPrecondition(account, command.precondition);
      return putCustomer(account, command.change, context);
    case 'LoadOpeningLots':
      return loadOpeningLots(account, command.opening, context);
    case 'AdjustShares':
      return adjustShares(account, command.adjustment, context);
    case 'FreezeShares':
      return freezeShares(account, command.request, context);
    case 'ReleaseShares':
      return releaseShares(account, command.freezeId);
    case 'ScreenName':
      return nameAlertEvents(account, customerOf(account).name, context);
    case 'HandleAlert':
      return handleAlert(account, command.alertId, command.handling);
    case 'Rescreen':
      return rescreeningEvents(account, command.trade, command.hits, context);
  }
}
