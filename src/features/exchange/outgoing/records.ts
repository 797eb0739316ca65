import type { Posting } from '../../../domain/account/postings.js';
import { PAR } from '../../../domain/catalog/income.js';
import type { IsoDate } from '../../../domain/dates.js';
import { decimal, moneyText, sharesText, sum, type Decimal } from '../../../domain/decimal.js';
import type { Answer, EchoedFields } from '../../../domain/kinds/application/events.js';
import { serialNumberOf } from '../../../domain/kinds/application/ids.js';
import { RETURN, returnCodeOf } from '../../../domain/kinds/application/return-codes.js';
import type { Carry } from '../../../domain/kinds/carry/events.js';
import type { Dividend } from '../../../domain/kinds/dividend/events.js';
import type { AccountDecision } from '../../../domain/kinds/registry.js';
import type { Debit, Placement } from '../../../domain/kinds/trade/events.js';
import type { Trade } from '../../../domain/kinds/trade/group.js';
import { creditFeeOf } from '../../../domain/kinds/trade/postings.js';
import { askedBy } from '../../../domain/kinds/trade/requests.js';
import { paidOut } from '../../../domain/kinds/trade/result.js';
import type { TransferSide } from '../../../domain/kinds/transfer/events.js';
import { groupBy } from '../../../domain/slices.js';
import { codeIn } from '../../imports/sheet/fund-codes.js';
import { compactDate } from '../format/header.js';
import type { Values } from '../format/write.js';

// What each business code puts in its record. The fields that all of an account's records share are added later.

export type Confirmation = Values<'02'> & Values<'04'> & Values<'06'>;

const NUMBER_BYTES = 24;
const APPLICATION_CODES = { subscribe: '022', redeem: '024', convert: '036' };
const TRANSFER_REASONS = { inheritance: '0', gift: '1', court: '2', custody: undefined };
const BY_REGISTRAR = { FromTAFlag: '1' };
export const METHOD_CODES = { reinvest: '0', cash: '1' };

export function fundCodeOf(productId: string): string {
  return codeIn(productId) ?? productId;
}

/** Signs travel in fields of their own. */
export function signed(figure: string): [size: string, flag: string] {
  return figure.startsWith('-') ? [figure.slice(1), '1'] : [figure, '0'];
}

/** The application that a trade would have had, for one that came in another way. */
export function fieldsOf({ request, trade_date }: Placement): EchoedFields {
  const { from_product_id: from, to_product_id: to, requested_qty, requested_amount } = askedBy(request);
  const cancels = request.trade_type !== 'redeem' || request.on_large_redemption === 'cancel';
  return {
    AppSheetSerialNo: numberOf(request),
    BusinessCode: APPLICATION_CODES[request.trade_type],
    TransactionDate: compactDate(trade_date),
    FundCode: fundCodeOf(from ?? to ?? ''),
    ...(from && to && { CodeOfTargetFund: fundCodeOf(to), TargetShareType: '0' }),
    ...(from && { LargeRedemptionFlag: cancels ? '0' : '1' }),
    ...(requested_qty && { ApplicationVol: requested_qty }),
    ...(requested_amount && { ApplicationAmount: requested_amount }),
  };
}

/** An application's confirmation, or with another code its refusal. */
function echoOf(fields: EchoedFields, ReturnCode: string, ErrorDetail?: string): Confirmation {
  const BusinessCode = fields.BusinessCode?.replace(/^0(?=\d\d$)/, '1');
  return { ...fields, BusinessCode, ReturnCode, ErrorDetail };
}

/** Of any application but an accepted order. */
export function answerRecords(
  { application: { fields }, instruction, return_code, message }: Answer,
  { subject, events }: AccountDecision,
): Confirmation[] {
  const echo = echoOf(fields, return_code, message);
  // A refusal gives back the id that was sent. Its stream may be no account's.
  if (return_code !== RETURN.success) return [{ TAAccountID: '', ...echo }];
  if (instruction.type === 'open') return [{ ...echo, TAAccountID: subject }];
  if (instruction.type === 'transfer')
    return [{ ...echo, ConfirmedVol: instruction.request.qty, TransferDirection: '0' }];
  const freezes = events.flatMap(({ type, data }): Confirmation[] => {
    if (type === 'SharesFrozen')
      return [
        {
          ...echo,
          ConfirmedVol: data.qty,
          FrozenMethod: '1',
          TASerialNO: serialNumberOf(subject, data.freeze_id),
        },
      ];
    if (type !== 'SharesReleased') return [];
    return [
      {
        ...echo,
        ConfirmedVol: data.freeze.qty,
        OriginalSerialNo: serialNumberOf(subject, data.freeze.freeze_id),
      },
    ];
  });
  return freezes.length > 0 ? freezes : [echo];
}

/** Of a trade that has ended. `dayBefore` is the trading day before the confirmation day. */
export function tradeRecords(trade: Trade, fields: EchoedFields, dayBefore: IsoDate): Confirmation[] {
  const { status, tradeType, failure, completed, credit, deferral } = trade;
  if (failure) return [echoOf(fields, returnCodeOf(failure.error_code, tradeType), failure.message)];
  if (status === 'cancelled') return [echoOf(fields, RETURN.cancelled, 'The order was cancelled.')];
  if (!completed) return [echoOf(fields, RETURN.other, 'The order expired before it could be priced.')];
  const [out, forced] = trade.debits;
  const [, inFee = '0.00'] = credit ? creditFeeOf(completed) : [];
  const figures: Confirmation = out
    ? redeemed(out)
    : { ConfirmedVol: credit?.qty, ConfirmedAmount: credit?.amount, NAV: credit?.nav, Charge: inFee };
  const converted = out &&
    credit && {
      ConfirmedAmount: out.amount,
      CfmVolOfTargetFund: credit.qty,
      TargetNAV: credit.nav,
      ChangeFee: out.redeem_fee,
      RecuperateFee: inFee,
      Charge: moneyText(sum([out.redeem_fee, inFee])),
    };
  const confirmed = {
    ...echoOf(fields, RETURN.success),
    ...figures,
    ...converted,
    BusinessFinishFlag: deferral ? '0' : '1',
  };
  if (!forced) return [confirmed];
  const { TransactionAccountID, BranchCode, FundCode, AppSheetSerialNo: OriginalAppSheetNo } = fields;
  const remainder = {
    ...BY_REGISTRAR,
    ...redeemed(forced),
    ...(TransactionAccountID && { TransactionAccountID, BranchCode }),
    BusinessCode: '142',
    FundCode,
    OriginalAppSheetNo,
    TransactionDate: compactDate(dayBefore),
    ApplicationVol: forced.qty,
    LargeRedemptionFlag: '0',
  };
  return [confirmed, remainder];
}

/** For a redemption of which a day of large redemptions confirms nothing. */
export function postponedRecord(fields: EchoedFields): Confirmation {
  return { ...echoOf(fields, RETURN.deferred, 'The whole order is deferred.'), BusinessFinishFlag: '0' };
}

/** One side of a transfer that no application of this distributor asked for. `fields` are of another's that did. */
export function transferRecord(
  { request, date }: TransferSide,
  isOut: boolean,
  fields: EchoedFields = {},
): Confirmation {
  const { reason, qty, product_id } = request;
  const [custody, other] = isOut ? ['126', '135'] : ['127', '134'];
  return {
    ...BY_REGISTRAR,
    BusinessCode: reason === 'custody' ? custody : other,
    AppSheetSerialNo: fields.AppSheetSerialNo,
    TransactionDate: fields.TransactionDate ?? compactDate(date),
    TransactionTime: fields.TransactionTime,
    FundCode: fundCodeOf(product_id),
    ApplicationVol: qty,
    ConfirmedVol: qty,
    TransferDirection: isOut ? '0' : '1',
    TargetDistributorCode: isOut ? request.to_distributor_id : request.distributor_id,
    TargetTransactionAccountID: fields.TransactionAccountID,
    TargetBranchCode: fields.BranchCode,
    ...(reason !== 'custody' && {
      TargetTAAccountID: isOut ? request.to_customer_id : request.from_customer_id,
      Specification: TRANSFER_REASONS[reason],
      TransferReason: TRANSFER_REASONS[reason],
    }),
  };
}

/** A forced increase or decrease for each fund: the standard has no other record for an adjustment, a split or a reversal. */
export function adjustmentRecords(postings: readonly Posting[]): Confirmation[] {
  return [...groupBy(postings, ({ productId }) => productId)].flatMap(([productId, own]) => {
    const change = sum(own.map(({ qty }) => qty));
    if (change.isZero()) return [];
    const [{ kind, date }] = own;
    return {
      ...BY_REGISTRAR,
      BusinessCode: change.isNegative() ? '145' : '144',
      FundCode: fundCodeOf(productId),
      ConfirmedVol: sharesText(change.abs()),
      TransactionDate: compactDate(date),
      Specification: kind,
    };
  });
}

/** The 143, and a 131 for each freeze that keeps some of the new shares. */
export function dividendRecords(dividend: Dividend, customerId: string): Confirmation[] {
  const { ex_date, lot, freezes } = dividend;
  const FundCode = fundCodeOf(dividend.product_id);
  // `DividendPerUnit` has two decimals, so the unit grows until they are enough.
  const perShare = decimal(dividend.per_share);
  const unit = decimal('10').pow(Math.max(0, perShare.decimalPlaces() - 2));
  const added = ({ qty, previous_qty }: Dividend['freezes'][number]): Decimal =>
    decimal(qty).minus(previous_qty);
  const paid = {
    ...datesOf(ex_date, dividend.pay_date),
    BusinessCode: '143',
    DividendType: '0',
    FundCode,
    BasisforCalculatingDividend: dividend.entitled_qty,
    DividendPerUnit: moneyText(perShare.times(unit)),
    DrawBonusUnit: unit.toFixed(),
    DividendAmount: dividend.amount,
    ConfirmedAmount: dividend.cash_paid,
    VolOfDividendforReinvestment: lot?.qty,
    FrozenSharesforReinvest: sharesText(sum(freezes.map(added))),
    DefDividendMethod: METHOD_CODES[dividend.method],
    NAV: dividend.nav,
  };
  const frozen = freezes
    .filter((freeze) => !added(freeze).isZero())
    .map((freeze) => ({
      ...BY_REGISTRAR,
      BusinessCode: '131',
      FundCode,
      TransactionDate: compactDate(ex_date),
      ApplicationVol: sharesText(added(freeze)),
      ConfirmedVol: sharesText(added(freeze)),
      OriginalSerialNo: serialNumberOf(customerId, freeze.freeze_id),
    }));
  return [paid, ...frozen];
}

/** File 06 has no signs, so a carry that takes shares is a forced decrease. */
export function carryRecords(carry: Carry, postings: readonly Posting[]): Confirmation[] {
  const { date, qty, cash_paid, holding } = carry;
  const amount = sum([qty, cash_paid]);
  if (amount.lte(0)) return adjustmentRecords(postings);
  const carried = {
    ...datesOf(date, date),
    BusinessCode: '143',
    DividendType: '2',
    FundCode: fundCodeOf(carry.product_id),
    BasisforCalculatingDividend: sharesText(decimal(holding.qty).minus(qty)),
    DrawBonusUnit: '1',
    DividendAmount: moneyText(amount),
    ConfirmedAmount: cash_paid,
    VolOfDividendforReinvestment: qty,
    DefDividendMethod: METHOD_CODES[qty === '0.00' ? 'cash' : 'reinvest'],
    NAV: PAR,
  };
  return [carried];
}

function datesOf(exDate: IsoDate, payDate: IsoDate): Confirmation {
  return {
    RegistrationDate: compactDate(exDate),
    XRDate: compactDate(exDate),
    DividentDate: compactDate(payDate),
  };
}

function redeemed(debit: Debit): Confirmation {
  const [UndistributeMonetaryIncome, UndistributeMonetaryIncomeFlag] = debit.income
    ? signed(debit.income.paid)
    : [];
  return {
    ConfirmedVol: debit.qty,
    ConfirmedAmount: paidOut(debit),
    NAV: debit.nav,
    Charge: debit.redeem_fee,
    OtherFee1: moneyText(sum(debit.lots.map(({ fee_to_fund }) => fee_to_fund))),
    UndistributeMonetaryIncome,
    UndistributeMonetaryIncomeFlag,
  };
}

/** A key that is too long for the field was never an application's number. */
function numberOf({ client_request_id: key }: Placement['request']): string {
  return key.length <= NUMBER_BYTES ? key : '';
}
