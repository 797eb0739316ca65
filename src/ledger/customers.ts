import { z } from 'zod';
import { customerOf, type Account } from '../domain/account/account.js';
import type { Context } from '../domain/account/context.js';
import { idField, keyField, parse } from '../domain/fields.js';
import { statusChangeSchema } from '../domain/kinds/account-status/events.js';
import { etagOf, preconditionSchema, type Precondition } from '../domain/kinds/customer/etag.js';
import { customerSchema, type Customer } from '../domain/kinds/customer/events.js';
import { customerKind, type CustomerView } from '../domain/kinds/customer/kind.js';
import { dividendChoiceSchema, type DividendChoice } from '../domain/kinds/dividend/events.js';
import { freezeIdOf, freezeOf } from '../domain/kinds/freeze/decide.js';
import { freezeSchema, type FreezeState } from '../domain/kinds/freeze/events.js';
import { freezeKind } from '../domain/kinds/freeze/kind.js';
import type { Command } from '../domain/kinds/registry.js';
import { partsOfOtherGroups, tradeIn } from '../domain/kinds/trade/group.js';
import type { GroupResult } from '../domain/kinds/trade/result.js';
import {
  decodeCursor,
  encodeCursor,
  pageByIndex,
  pageQuerySchema,
  type Page,
  type PageQuery,
} from '../domain/paging.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { groupDecisions, resultOf } from './groups.js';
import { readDecisions } from './history.js';

export interface Customers {
  customer(customerId: string): Promise<CustomerView>;
  /** The entity tag of a customer as it was read, for `putCustomer` to hold a change to. */
  etagOf(customer: Customer): string;
  /** Opens an account, renames it or renews its assessment. The precondition is checked in the same decision. */
  putCustomer(
    customerId: string,
    change: z.input<typeof customerSchema>,
    caller?: Partial<Caller>,
    precondition?: Precondition,
  ): Promise<CustomerView>;
  /** Freezes an account, closes it, or makes it active again. */
  setAccountStatus(
    customerId: string,
    change: z.input<typeof statusChangeSchema>,
    caller?: Partial<Caller>,
  ): Promise<CustomerView>;
  /** It applies to the dividends that go ex after today. */
  setDividendMethod(
    customerId: string,
    choice: z.input<typeof dividendChoiceSchema>,
    caller?: Partial<Caller>,
  ): Promise<DividendChoice & { customer_id: string }>;
  /** The customer's trades and orders, newest first. */
  trades(customerId: string, query?: PageQuery): Promise<Page<GroupResult>>;
  freezes(customerId: string, query?: PageQuery): Promise<Page<FreezeState>>;
  freeze(
    customerId: string,
    request: z.input<typeof freezeSchema>,
    caller?: Partial<Caller>,
  ): Promise<FreezeState>;
  release(customerId: string, freezeId: string, caller?: Partial<Caller>): Promise<FreezeState>;
}

const customerIdSchema = z.object({ customer_id: idField });
const freezeIdSchema = z.object({ freeze_id: keyField });
const indexSchema = z.int().min(0);

export function checkedCustomerId(customerId: string): string {
  return parse(customerIdSchema, { customer_id: customerId }).customer_id;
}

/** As `core.inspect`, but it refuses an id that is malformed or is no customer's. */
export async function inspectCustomer<Value>(
  core: LedgerCore,
  customerId: string,
  look: (account: Account, context: Context) => Value,
): Promise<Value> {
  return core.inspect(checkedCustomerId(customerId), (account, context) => {
    customerOf(account);
    return look(account, context);
  });
}

export function createCustomers(core: LedgerCore): Customers {
  const customer: Customers['customer'] = (customerId) =>
    inspectCustomer(core, customerId, (account) => ({
      customer_id: customerId,
      ...customerOf(account),
      status: account.status,
    }));

  async function changed(
    customer_id: string,
    command: Command,
    caller?: Partial<Caller>,
  ): Promise<CustomerView> {
    const outcome = await core.execute(customer_id, command, callerOf(caller));
    const { customer: before, status } = outcome.before;
    const [event] = outcome.events;
    const after = customerKind.result(outcome) ?? { customer_id, ...(before as Customer) };
    return { ...after, status: event?.type === 'AccountStatusSet' ? event.data.status : status };
  }

  return {
    customer,
    etagOf,
    async putCustomer(customerId, input, caller, condition = {}) {
      checkedCustomerId(customerId);
      const change = parse(customerSchema, input);
      const precondition = parse(preconditionSchema, condition);
      return changed(customerId, { type: 'PutCustomer', change, precondition }, caller);
    },
    setAccountStatus: async (customerId, input, caller) =>
      changed(
        checkedCustomerId(customerId),
        { type: 'SetAccountStatus', change: parse(statusChangeSchema, input) },
        caller,
      ),
    async setDividendMethod(customerId, input, caller) {
      const choice = parse(dividendChoiceSchema, input);
      await core.execute(
        checkedCustomerId(customerId),
        { type: 'ChooseDividendMethod', choice },
        callerOf(caller),
      );
      return { customer_id: customerId, ...choice };
    },
    async trades(customerId, query = {}) {
      const { cursor, limit } = parse(pageQuerySchema, query);
      const { revisions, start } = await inspectCustomer(core, customerId, ({ keys: { requests } }) => {
        const end = Math.min(decodeCursor(cursor, indexSchema) ?? Infinity, requests.length);
        const from = Math.max(0, end - limit);
        return { start: from, revisions: requests.slice(from, end).reverse() };
      });
      const decisions = await readDecisions(core.log, customerId, revisions);
      const groupIds = decisions.map(({ groupId }) => groupId);
      const reversed = await core.inspect(customerId, ({ records }) =>
        groupIds.filter((id) => records.reversed.has(id)),
      );
      // An immediate trade is whole in its one decision. An order's ending has to be looked for.
      const items = decisions.map(async (decision) => {
        const { groupId } = partsOfOtherGroups(decision)[0] ?? decision;
        const isWhole =
          tradeIn(decision.events)?.placement.dealing === 'immediate' && !reversed.includes(groupId);
        return resultOf(groupId, isWhole ? [decision] : await groupDecisions(core, groupId));
      });
      return { items: await Promise.all(items), next: start > 0 ? encodeCursor(start) : null };
    },
    freezes: (customerId, query = {}) =>
      inspectCustomer(core, customerId, (account) => {
        const { items, next } = pageByIndex(account.records.freezeIds, query);
        return { items: items.map((freezeId) => freezeOf(account, freezeId)), next };
      }),
    async freeze(customerId, input, caller) {
      const request = parse(freezeSchema, input);
      const outcome = await core.execute(
        checkedCustomerId(customerId),
        { type: 'FreezeShares', request },
        callerOf(caller),
      );
      return (
        freezeKind.result(outcome) ??
        core.inspect(customerId, (account) => freezeOf(account, freezeIdOf(account, request)))
      );
    },
    async release(customerId, freezeId, caller) {
      parse(freezeIdSchema, { freeze_id: freezeId });
      const outcome = await core.execute(
        checkedCustomerId(customerId),
        { type: 'ReleaseShares', freezeId },
        callerOf(caller),
      );
      return freezeKind.result(outcome) ?? core.inspect(customerId, (account) => freezeOf(account, freezeId));
    },
  };
}
