import type { Declaration, DividendMethod } from '../../../src/domain/catalog/events.js';
import { parse } from '../../../src/domain/fields.js';
import { groupIdOf, holdingGroupIdOf } from '../../../src/domain/ids.js';
import type { AccountStatus } from '../../../src/domain/kinds/account-status/events.js';
import { adjustmentSchema } from '../../../src/domain/kinds/adjustment/events.js';
import type { AlertHandling } from '../../../src/domain/kinds/alert/events.js';
import type { Precondition } from '../../../src/domain/kinds/customer/etag.js';
import { customerSchema, type CustomerChange } from '../../../src/domain/kinds/customer/events.js';
import { freezeSchema } from '../../../src/domain/kinds/freeze/events.js';
import type { OpeningLots } from '../../../src/domain/kinds/opening-lots/events.js';
import { settledBy } from '../../../src/domain/kinds/reversal/decide.js';
import { settledTradeOf } from '../../../src/domain/kinds/trade/group.js';
import { tradeSchema, type Dealing, type TradeInput } from '../../../src/domain/kinds/trade/requests.js';
import { idOfTransfer } from '../../../src/domain/kinds/transfer/decide.js';
import { transferSchema } from '../../../src/domain/kinds/transfer/events.js';
import { BOND, CUSTOMER, MONEY } from '../../support/example.js';
import type { Action, World } from './world.js';

// Requests go through their schemas, so a command is what the ledger would have made of the same input.

let keys = 0;

function dealt(input: TradeInput, dealing: Dealing, late = false): Action {
  const request = { client_request_id: `key-${++keys}`, ...parse(tradeSchema, input) };
  return { command: { type: 'Trade', request, dealing, late }, groupId: groupIdOf(request) };
}

export const trade = (input: TradeInput) => dealt(input, 'immediate');
export const order = (input: TradeInput) => dealt(input, 'order');
/** An order from a distributor's file, which that distributor took at a time in Shanghai. */
export const lateOrder = (applied_at: string, input: TradeInput) =>
  dealt({ ...input, applied_at }, 'order', true);

type Group = Pick<Action, 'groupId'>;

export const confirm = ({ groupId }: Group): Action => ({ command: { type: 'ConfirmOrder' }, groupId });
export const cancel = ({ groupId }: Group): Action => ({ command: { type: 'CancelOrder' }, groupId });
export const expire = ({ groupId }: Group): Action => ({ command: { type: 'ExpireOrder' }, groupId });
export const followCalendar = ({ groupId }: Group): Action => ({
  command: { type: 'FollowCalendar' },
  groupId,
});

export const putCustomer = (change: CustomerChange, precondition?: Precondition): Action => ({
  command: { type: 'PutCustomer', change: parse(customerSchema, change), precondition },
});

export const loadLots = (opening: OpeningLots): Action => ({ command: { type: 'LoadOpeningLots', opening } });

/** By default of BOND, and dated the day before the test starts. */
export function adjust(adjustment_id: string, qty: string, rest: object = {}): Action {
  const input = { adjustment_id, product_id: BOND, qty, date: '2026-03-01', reason: 'test', ...rest };
  return { command: { type: 'AdjustShares', adjustment: parse(adjustmentSchema, input) } };
}

/** By default of BOND. */
export function freeze(qty: string, rest: object = {}): Action {
  const request = parse(freezeSchema, { product_id: BOND, qty, reason: 'pledge', ...rest });
  return { command: { type: 'FreezeShares', request } };
}

export const release = (freezeId: string): Action => ({ command: { type: 'ReleaseShares', freezeId } });

/** Gives a holding of BOND a dividend or a split. */
export function give({ kind, ex_date: exDate }: Declaration, distributorId = 'direct'): Action {
  const place = { productId: BOND, distributorId };
  const type = kind === 'dividend' ? 'PayDividend' : 'SplitShares';
  return { command: { type, place, exDate }, groupId: holdingGroupIdOf(kind, CUSTOMER, place, exDate) };
}

export const chooseMethod = (method: DividendMethod, distributor_id = 'direct'): Action => ({
  command: { type: 'ChooseDividendMethod', choice: { product_id: BOND, distributor_id, method } },
});

export function carry(date: string): Action {
  const place = { productId: MONEY, distributorId: 'direct' };
  return {
    command: { type: 'CarryIncome', place, date },
    groupId: holdingGroupIdOf('income', CUSTOMER, place, date),
  };
}

/** By default a gift of BOND. */
export function transferOut(qty: string, rest: object = {}): Action {
  const parties = { from_customer_id: CUSTOMER, to_customer_id: 'HEIR', client_request_id: `key-${++keys}` };
  const request = parse(transferSchema, { ...parties, product_id: BOND, qty, reason: 'gift', ...rest });
  return { command: { type: 'TransferOut', request }, groupId: idOfTransfer(request) };
}

export function reverse(world: World, { groupId }: Group): Action {
  const index = world.decisions.findIndex((each) => each.groupId === groupId && settledTradeOf(each));
  const settled = settledBy(world.refolded(index), world.decisions[index]!)!;
  return { command: { type: 'ReverseTrade', settled, reason: 'keyed twice' }, groupId };
}

export const setStatus = (status: AccountStatus): Action => ({
  command: { type: 'SetAccountStatus', change: { status, reason: 'test' } },
});

export const screenName = (): Action => ({ command: { type: 'ScreenName' } });

export const handleAlert = (alertId: string, decision: AlertHandling['decision'], note: string): Action => ({
  command: { type: 'HandleAlert', alertId, handling: { decision, note } },
});

/** Runs the risk rules again, on the account as the group's trade met it. */
export function rescreen(world: World, { groupId }: Group): Action {
  const index = world.decisions.findIndex((each) => each.groupId === groupId && settledTradeOf(each));
  const trade = settledTradeOf(world.decisions[index]!)!;
  const hits = world.riskRules(world.refolded(index), world.catalog, trade, world.rulesVersion);
  return { command: { type: 'Rescreen', trade, hits }, groupId };
}
