import { isDeepStrictEqual } from 'node:util';
import { isKeyUsed } from '../domain/account/account.js';
import { checkClock } from '../domain/account/clock.js';
import { asStored } from '../domain/decision.js';
import { keyReused, LedgerError } from '../domain/errors.js';
import { parse } from '../domain/fields.js';
import type { AccountEvent } from '../domain/kinds/registry.js';
import { checkReceiver, idOfReceipt, idOfTransfer } from '../domain/kinds/transfer/decide.js';
import { transferSchema, type TransferInput, type TransferSide } from '../domain/kinds/transfer/events.js';
import { transferResult, type TransferResult } from '../domain/kinds/transfer/result.js';
import { callerOf, type Caller } from './caller.js';
import type { LedgerCore } from './core.js';
import { groupDecisions } from './groups.js';

export interface TransferAnswer {
  /** `in_transit` says that the debit is stored, and the credit could not be yet. Sending it again completes it. */
  readonly result: TransferResult;
  /** The key was known. */
  readonly replayed: boolean;
}

export interface Transfers {
  /** Moves shares to another customer or distributor, with their dates and cost. */
  transfer(input: TransferInput, caller?: Partial<Caller>): Promise<TransferAnswer>;
}

export function createTransfers(core: LedgerCore): Transfers {
  return {
    async transfer(input, given) {
      const request = parse(transferSchema, input);
      const caller = callerOf(given);
      const groupId = idOfTransfer(request);
      const isRepeat = await core.inspect(request.from_customer_id, (account) => {
        if (!isKeyUsed(account, groupId)) checkClock(account, core.now());
        return isKeyUsed(account, groupId);
      });
      if (!isRepeat)
        await core.inspect(request.to_customer_id, (account, context) =>
          checkReceiver(account, request, context),
        );
      const debit = await core.execute(
        request.from_customer_id,
        { type: 'TransferOut', request },
        caller,
        groupId,
      );
      const replayed = debit.events.length === 0;
      const history = replayed ? await eventsOfTransfer(core, groupId) : debit.events;
      if (!isDeepStrictEqual((history[0]?.data as TransferSide).request, asStored(request)))
        throw keyReused(request.client_request_id);
      // The debit is stored, so whatever goes wrong from here on is no refusal.
      const result = await deliver(core, groupId, history, caller).catch((error: unknown) => {
        if (!(error instanceof LedgerError)) throw error;
        return transferResult({ groupId, events: history }) as TransferResult;
      });
      return { result, replayed };
    },
  };
}

/** Takes a transfer whose debit is stored to its end, from the log alone. */
export async function finishTransfer(
  core: LedgerCore,
  groupId: string,
  caller: Caller,
): Promise<TransferResult> {
  return deliver(core, groupId, await eventsOfTransfer(core, groupId), caller);
}

async function deliver(
  core: LedgerCore,
  groupId: string,
  events: readonly AccountEvent[],
  caller: Caller,
): Promise<TransferResult> {
  const result = transferResult({ groupId, events }) as TransferResult;
  if (result.status === 'completed') return result;
  const sent = events[0]?.data as TransferSide;
  const { request } = sent;
  await core.execute(request.to_customer_id, { type: 'TransferIn', sent }, caller, idOfReceipt(request));
  await core.execute(request.from_customer_id, { type: 'RecordArrival', sent }, caller, groupId);
  return { ...result, status: 'completed' };
}

async function eventsOfTransfer(core: LedgerCore, groupId: string): Promise<AccountEvent[]> {
  return (await groupDecisions(core, groupId)).flatMap(({ events }) => events);
}
