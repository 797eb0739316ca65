import type { Command } from '../../../domain/account/decide.js';
import type { AccountEvent } from '../../../domain/account/events.js';
import {
  adjustmentSchema,
  DEALINGS,
  freezeSchema,
  handlingSchema,
  tradeSchema,
  type TradeRequest,
} from '../../../domain/account/requests.js';
import { parse } from '../../../domain/fields.js';

/**
 * The command that a decision opening with this event must have come from. Only what was asked is taken
 * from the event, and it is validated as a new request would be. A rescreening needs its trade instead.
 */
export function commandBehind({ type, data }: AccountEvent): Command | 'rescreening' {
  switch (type) {
    case 'ConvertRequested':
    case 'SubscribeRequested':
    case 'RedeemRequested':
    case 'TradeBlocked':
      if (!DEALINGS.includes(data.dealing)) throw new Error('Its dealing is unknown.');
      return {
        type: 'Trade',
        request: parse(tradeSchema, data.request) as TradeRequest,
        dealing: data.dealing,
      };
    case 'LotsDebited':
    case 'LotCredited':
    case 'OrderFailed':
      return { type: 'ConfirmOrder' };
    case 'OrderCancelled':
      return { type: 'CancelOrder' };
    case 'OrderExpired':
      return { type: 'ExpireOrder' };
    case 'CustomerRegistered':
    case 'CustomerUpdated': {
      const change = Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null));
      return { type: 'PutCustomer', change };
    }
    case 'OpeningLotsLoaded':
      return { type: 'LoadOpeningLots', opening: data };
    case 'SharesAdjusted':
      return { type: 'AdjustShares', adjustment: parse(adjustmentSchema, data.adjustment) };
    case 'SharesFrozen':
      return { type: 'FreezeShares', request: parse(freezeSchema.strip(), data) };
    case 'SharesReleased':
      return { type: 'ReleaseShares', freezeId: data.freeze.freeze_id };
    case 'RiskAlertHandled':
      return {
        type: 'HandleAlert',
        alertId: data.alert.alert_id,
        handling: parse(handlingSchema.strip(), data),
      };
    case 'RiskAlertRaised':
      return data.group_id === null ? { type: 'ScreenName' } : 'rescreening';
    case 'RiskCheckPassed':
      return 'rescreening';
    case 'ConvertCompleted':
    case 'SubscribeCompleted':
    case 'RedeemCompleted':
    case 'RiskCheckFailed':
      throw new Error(`No decision opens with ${type}.`);
  }
}
