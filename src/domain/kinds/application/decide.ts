import type { Message } from '../../../messages/message.js';
import type { Account } from '../../account/account.js';
import type { Context } from '../../account/context.js';
import { addTradingDays, tradingDayFrom } from '../../catalog/calendar.js';
import { addDays, dateOf, laterOf, type IsoDate } from '../../dates.js';
import { LedgerError } from '../../errors.js';
import { explained } from '../../explanation.js';
import { isKeyed } from '../../ids.js';
import { explain } from '../../risk/suitability.js';
import type { CustomerId, GroupId } from '../../units.js';
import { WAITS_FOR_DATA } from '../trade/orders.js';
import { effectOf, type Effect } from './effects.js';
import { fingerprintOf, numberOf, type Application, type ApplicationEvent, type Asked } from './events.js';
import { Declined, RETURN, returnCodeOf } from './return-codes.js';
import { say } from './wording.js';

/** A command's group is named before it is decided, and an application's depends on its answer. Send it again in this one. */
export class InAnotherGroup extends LedgerError {
  constructor(readonly groupId: GroupId | undefined) {
    super('STATE_CONFLICT', say.belongsTo({ owner: groupId ?? say.ownGroup() }));
  }
}

/** The trading account has an owner, in whose stream the application belongs. */
export class InAnotherAccount extends LedgerError {
  constructor(readonly owners: readonly CustomerId[]) {
    super('STATE_CONFLICT', say.belongsTo({ owner: owners }));
  }
}

interface Verdict extends Effect {
  readonly return_code: string;
  readonly reason?: Message;
}

/**
 * What an application does and how it is answered are one decision, so no crash or race can part them. No events
 * means that it has been answered. It throws a refusal that will pass, which is no answer.
 */
export function answerApplication(
  account: Account,
  { application, instruction }: Asked,
  context: Context,
): (Effect['events'][number] | ApplicationEvent)[] {
  const { exchange } = account;
  if (exchange?.answers.has(fingerprintOf(application))) return [];
  if (instruction.type === 'find_owner' && exchange?.owners.length)
    throw new InAnotherAccount(exchange.owners);
  const { events, groupId, return_code, reason } = verdictOn(account, { application, instruction }, context);
  if (groupId !== (isKeyed(context.groupId) ? context.groupId : undefined)) throw new InAnotherGroup(groupId);
  const first = events[0]?.data;
  const isOrder = instruction.type === 'order' && return_code === RETURN.success;
  const order = isOrder && first && 'confirm_date' in first ? first : undefined;
  const day = laterOf(order?.trade_date ?? '', openDayOf(application, context));
  const confirm_date = laterOf(addTradingDays(context.catalog, day, 1), order?.confirm_date ?? '');
  return [
    ...events,
    {
      type: 'ApplicationAnswered',
      data: { application, instruction, return_code, ...(reason && explained(reason)), confirm_date },
    },
  ];
}

function verdictOn(account: Account, asked: Asked, context: Context): Verdict {
  const { application, instruction } = asked;
  try {
    const number = application.fields.AppSheetSerialNo;
    if (number && account.exchange?.numbers.has(numberOf(application, number)))
      throw new Declined(RETURN.duplicate, say.duplicate());
    if (instruction.type !== 'refuse') checkHasCome(application, context.now);
    const effect = effectOf(account, asked, context);
    const [first] = effect.events;
    if (first?.type !== 'TradeBlocked') return { ...effect, return_code: RETURN.success };
    return { ...effect, return_code: RETURN.other, reason: explain(first.data.unsuitability) };
  } catch (error) {
    if (error instanceof Declined) return { events: [], return_code: error.returnCode, reason: error.reason };
    if (!(error instanceof LedgerError) || willPass(error)) throw error;
    return { events: [], return_code: codeOf(error, asked), reason: error.reason };
  }
}

function checkHasCome({ applied_at, file_date }: Application, now: number): void {
  if (applied_at === undefined || Date.parse(applied_at) <= now) return;
  if (dateOf(Date.parse(applied_at)) > file_date) throw new Declined(RETURN.badDate, say.afterFile());
  throw new LedgerError('CLOCK_BEHIND', say.notYet({ applied_at }));
}

/** An `ex_date` says that the holding waits for a dividend or a split. */
function willPass({ code, details }: LedgerError): boolean {
  return WAITS_FOR_DATA.has(code) || code === 'CLOCK_BEHIND' || 'ex_date' in details;
}

function codeOf({ code, details }: LedgerError, { application, instruction }: Asked): string {
  const order = instruction.type === 'order' ? instruction.request : undefined;
  if (code === 'STATE_CONFLICT' && instruction.type === 'close') return RETURN.cannotClose;
  if (code === 'STATE_CONFLICT' && details.distributor_id !== undefined)
    return details.distributor_id === application.distributor_id
      ? RETURN.distributorCannotSell
      : RETURN.badTargetDistributor;
  if (
    code === 'PRODUCT_NOT_FOUND' &&
    order?.trade_type === 'convert' &&
    details.product_id !== order.from_product_id
  )
    return RETURN.badTargetFund;
  if (code === 'VALIDATION_FAILED' && instruction.type === 'freeze') return RETURN.badDate;
  return returnCodeOf(code, order?.trade_type);
}

/** Its own trading day, unless that or a later one is fixed: the files of such a day may have gone out. */
function openDayOf({ applied_at, file_date }: Application, { catalog, now }: Context): IsoDate {
  const dated = applied_at === undefined ? file_date : dateOf(Date.parse(applied_at));
  const own = dated < file_date ? dated : file_date;
  for (let day = dateOf(now); day >= own; day = addDays(day, -1))
    if (catalog.fixedDays.get(day)) return addTradingDays(catalog, day, 1);
  return tradingDayFrom(catalog, own);
}
