import type { Posting } from '../../../domain/account/postings.js';
import { dateOf, laterOf, type IsoDate } from '../../../domain/dates.js';
import { LedgerError } from '../../../domain/errors.js';
import { answerIn, type Answer, type EchoedFields } from '../../../domain/kinds/application/events.js';
import { serialNumberOf } from '../../../domain/kinds/application/ids.js';
import { RETURN } from '../../../domain/kinds/application/return-codes.js';
import { postingsOf, type AccountDecision } from '../../../domain/kinds/registry.js';
import type { Placement } from '../../../domain/kinds/trade/events.js';
import { tradeIn, type Trade } from '../../../domain/kinds/trade/group.js';
import type { TransferSide } from '../../../domain/kinds/transfer/events.js';
import { compactDate } from '../format/header.js';
import type { Values } from '../format/write.js';
import { say } from '../wording.js';
import { Balances, claimsOf, type FileDay } from './balances.js';
import {
  adjustmentRecords,
  answerRecords,
  carryRecords,
  dividendRecords,
  fieldsOf,
  postponedRecord,
  tradeRecords,
  transferRecord,
  type Confirmation,
} from './records.js';

export type Outgoing = readonly [type: '02' | '04' | '05' | '06', values: Confirmation & Values<'05'>];

/** An order or a transfer that has not ended, with the application that its records echo. */
interface Unfinished {
  readonly fields: EchoedFields;
  readonly day: IsoDate;
  /** For an order, the first day whose files could not have gone out when it was placed. */
  readonly firstOpen?: IsoDate;
}

const PART_OF_RUN = new Set(['DividendPaid', 'SharesSplit']);

/** Follows one account's stream, and gives the records that a distributor gets for it on a day. */
export class AccountDay {
  readonly #balances: Balances;
  readonly #unfinished = new Map<string, Unfinished>();
  /** The last that the distributor used, for the records that answer no application. */
  #tradingAccount: EchoedFields = {};
  #records: Outgoing[] = [];

  constructor(
    private readonly customerId: string,
    private readonly day: FileDay,
  ) {
    this.#balances = new Balances(day);
  }

  add(decision: AccountDecision): Outgoing[] {
    this.#records = [];
    const answer = answerIn(decision.events);
    const trade = tradeIn(decision.events);
    const isOurs = (distributorId?: string): boolean => distributorId === this.day.distributorId;
    const postings = postingsOf(decision).filter(
      (each) => isOurs(each.distributorId) && each.kind !== 'redating',
    );
    if (answer && isOurs(answer.application.distributor_id)) this.#addAnswer(decision, answer);
    if (!trade || trade.reversal) this.#addMovement(decision, postings, answer);
    else if (trade.status !== 'blocked' && isOurs(trade.placement.request.distributor_id))
      this.#addTrade(decision, trade, postings, answer);
    return this.#records;
  }

  /** The holdings. It refuses if something that is due by the day has not ended. */
  finish(): Outgoing[] {
    const { date, dayBefore } = this.day;
    for (const [group_id, { day }] of this.#unfinished) {
      if (day > date) continue;
      const message = group_id.startsWith('TRF-')
        ? say.inTransit({ group_id, date: dayBefore })
        : say.unconfirmed({ group_id, due: day, date: dayBefore });
      throw new LedgerError('STATE_CONFLICT', message, { group_id });
    }
    return Array.from(this.#balances.records(), (values) => ['05', { ...this.#shared(), ...values }]);
  }

  #addAnswer(decision: AccountDecision, answer: Answer): void {
    const { application, instruction, return_code } = answer;
    const day = this.day.days.from(answer.confirm_date);
    const isAccepted = return_code === RETURN.success;
    if (isAccepted)
      this.#useTradingAccount(day, application.fields.TransactionAccountID, application.fields.BranchCode);
    if (isAccepted && instruction.type === 'order') return;
    this.#confirm(day, decision, () => answerRecords(answer, decision), application.file_type === '01');
  }

  #addTrade(
    decision: AccountDecision,
    trade: Trade,
    postings: readonly Posting[],
    answer: Answer | undefined,
  ): void {
    const { days, dayBefore } = this.day;
    const {
      groupId,
      catalogRevision,
      events: [first],
    } = decision;
    const { order, placement, status, deferral } = trade;
    const fields =
      this.#unfinished.get(groupId)?.fields ?? answer?.application.fields ?? fieldsOf(placement as Placement);
    const firstOpen = this.#unfinished.get(groupId)?.firstOpen ?? days.firstOpen(catalogRevision);
    const day = order
      ? laterOf(days.ofOrder(trade, catalogRevision), firstOpen)
      : days.ofMovement(postings[0]?.productId ?? '', placement.trade_date, catalogRevision);
    if (status === 'pending') {
      const before = this.#unfinished.get(groupId);
      if (before && first?.type === 'OrderMoved' && first.data.reason === 'large_redemption')
        this.#confirm(before.day, decision, () => [postponedRecord(fields)]);
      this.#unfinished.set(groupId, { fields, day, firstOpen });
      return this.#balances.add(decision, postings, laterOf(days.after(placement.trade_date), firstOpen));
    }
    this.#unfinished.delete(groupId);
    if (deferral)
      this.#unfinished.set(deferral.deferred_to, {
        fields,
        day: laterOf(days.from(deferral.order.confirm_date), firstOpen),
        firstOpen,
      });
    this.#confirm(day, decision, () => tradeRecords(trade, fields, dayBefore));
    this.#balances.add(decision, postings, day);
  }

  #addMovement(decision: AccountDecision, postings: readonly Posting[], answer: Answer | undefined): void {
    const {
      groupId,
      subject,
      events: [first],
    } = decision;
    if (first?.type === 'TransferArrived') this.#unfinished.delete(groupId);
    const sent =
      first?.type === 'SharesTransferredIn' ? this.#unfinished.get(first.data.transfer_id) : undefined;
    const day = sent?.day ?? this.#dayOf(decision, postings, answer);
    if (day === undefined) return;
    if (first?.type === 'SharesTransferredOut') this.#noteTransit(groupId, first.data, day, answer);
    if (sent)
      this.#useTradingAccount(day, sent.fields.TargetTransactionAccountID, sent.fields.TargetBranchCode);
    this.#balances.add(decision, postings, day);
    if (postings.length === 0 || answer) return;
    this.#confirm(day, decision, () => {
      switch (first?.type) {
        case 'DividendPaid':
          return dividendRecords(first.data, subject);
        case 'IncomeCarried':
          return carryRecords(first.data, postings);
        case 'SharesTransferredOut':
        case 'SharesTransferredIn':
          return [transferRecord(first.data, first.type === 'SharesTransferredOut', sent?.fields)];
        default:
          return adjustmentRecords(postings.filter(({ kind }) => kind !== 'opening'));
      }
    });
  }

  /** Undefined for a decision that does nothing to shares. */
  #dayOf(
    decision: AccountDecision,
    postings: readonly Posting[],
    answer: Answer | undefined,
  ): IsoDate | undefined {
    const { days } = this.day;
    if (answer) return days.from(answer.confirm_date);
    const [posting] = postings.length > 0 ? postings : postingsOf(decision);
    const productId = (posting ?? claimsOf(decision)[0])?.productId;
    if (productId === undefined) return undefined;
    const today = dateOf(Date.parse(decision.at));
    const date = posting && posting.date < today ? posting.date : today;
    return days.ofMovement(
      productId,
      date,
      decision.catalogRevision,
      PART_OF_RUN.has(decision.events[0]?.type ?? ''),
    );
  }

  #noteTransit(groupId: string, { request }: TransferSide, day: IsoDate, answer: Answer | undefined): void {
    if (request.to_distributor_id === this.day.distributorId)
      this.#unfinished.set(groupId, { fields: answer?.application.fields ?? {}, day });
  }

  #useTradingAccount(
    day: IsoDate,
    TransactionAccountID: string | undefined,
    BranchCode: string | undefined,
  ): void {
    if (TransactionAccountID && day <= this.day.date)
      this.#tradingAccount = { TransactionAccountID, ...(BranchCode && { BranchCode }) };
  }

  #confirm(
    day: IsoDate,
    { revision }: AccountDecision,
    records: () => Confirmation[],
    isOfAccount = false,
  ): void {
    if (day !== this.day.date) return;
    for (const values of records()) {
      const type = isOfAccount ? '02' : values.DividendType ? '06' : '04';
      const TASerialNO = serialNumberOf(this.customerId, `${revision} ${this.#records.length}`);
      this.#records.push([type, { ...this.#shared(), TASerialNO, ...values }]);
    }
  }

  #shared(): Confirmation {
    const { distributorId, date } = this.day;
    return {
      TAAccountID: this.customerId,
      DistributorCode: distributorId,
      BranchCode: distributorId,
      TransactionCfmDate: compactDate(date),
      DownLoaddate: compactDate(date),
      ReturnCode: RETURN.success,
      CurrencyType: '156',
      ShareClass: '0',
      FromTAFlag: '0',
      BusinessFinishFlag: '1',
      ...this.#tradingAccount,
    };
  }
}
