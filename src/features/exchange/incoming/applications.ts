import { createHmac } from 'node:crypto';
import { addDays } from '../../../domain/dates.js';
import { explained } from '../../../domain/explanation.js';
import { instantField, keyField } from '../../../domain/fields.js';
import {
  ECHOED_FIGURES,
  ECHOED_TEXTS,
  instructionSchema,
  type Application,
  type EchoedFields,
  type Instruction,
} from '../../../domain/kinds/application/events.js';
import { Declined, RETURN } from '../../../domain/kinds/application/return-codes.js';
import type { Message } from '../../../messages/message.js';
import { CellProblem } from '../../imports/sheet/problems.js';
import { expandedDate } from '../format/header.js';
import type { ExchangeRecord } from '../format/record.js';
import { refused } from '../wording.js';
import type { CheckedFile } from './check-files.js';

/** What is needed, besides a record, to say what it means. */
export interface Reading {
  readonly file: CheckedFile;
  readonly registrar: string;
  readonly findFund: (code: string) => string;
  readonly salt: string;
}

interface Source extends Reading {
  readonly record: ExchangeRecord;
  readonly application: Application;
  readonly fields: EchoedFields;
  readonly customer_id: string;
}

/** An older date is a slip, and no calendar should have to cover it. */
const OLDEST_DAYS = 366;
const ZERO = /^[0.]*$/;
const [INDIVIDUAL, PRODUCT] = ['1', '2'];
const METHODS: Readonly<Record<string, string>> = { 0: 'reinvest', 1: 'cash' };
const FROZEN_CAUSES: Readonly<Record<string, string>> = {
  0: 'A court',
  1: 'The counter',
  2: 'A pledge',
  3: 'A pledge and a court',
  4: 'The counter and a court',
};

const wrong = (name: string): Message => refused.field({ name });

/** The reason and the return code for each field of a request that validation may refuse. */
const FAULTS: Readonly<Record<string, readonly [problem: Message, returnCode: string]>> = {
  name: [wrong('InvestorName'), RETURN.noName],
  product_id: [wrong('FundCode'), RETURN.badFund],
  from_product_id: [wrong('FundCode'), RETURN.badFund],
  to_product_id: [wrong('CodeOfTargetFund'), RETURN.badTargetFund],
  qty: [wrong('ApplicationVol'), RETURN.badShares],
  amount: [wrong('ApplicationAmount'), RETURN.badAmount],
  fee_discount: [refused.discount(), RETURN.badDiscount],
  to_distributor_id: [wrong('TargetDistributorCode'), RETURN.badTargetDistributor],
  ends_on: [wrong('FreezingDeadline'), RETURN.badDate],
  key: [wrong('OriginalAppSheetNo'), RETURN.badCancel],
  method: [wrong('DefDividendMethod'), RETURN.other],
};

/** What each business code asks for, before it is validated. */
const MEANINGS: Record<Application['file_type'], ReadonlyMap<string, (source: Source) => object>> = {
  '01': new Map<string, (source: Source) => object>([
    ['001', (source) => ({ type: 'open', certificate: certificateOf(source), change: holderOf(source) })],
    ['002', () => ({ type: 'close' })],
    [
      '003',
      (source) => ({ type: 'change', certificate: anyCertificateOf(source), change: holderOf(source) }),
    ],
    ['008', (source) => ({ type: 'add_trading_account', certificate: anyCertificateOf(source), change: {} })],
  ]),
  '03': new Map<string, (source: Source) => object>([
    ['022', purchase],
    ['024', redemption],
    ['026', custodyTransfer],
    ['029', dividendMethod],
    ['031', freeze],
    ['032', (source) => ({ type: 'release', product_id: fundOf(source), qty: source.fields.ApplicationVol })],
    ['036', conversion],
    ['039', purchase],
    ['052', ({ fields }) => ({ type: 'cancel', key: fields.OriginalAppSheetNo })],
  ]),
};

export function applicationOf(
  record: ExchangeRecord,
  { distributor_id, type, date }: CheckedFile,
): Application {
  const fields: EchoedFields = {};
  for (const name of ECHOED_TEXTS) {
    const text = record.text(name);
    if (text) fields[name] = text;
  }
  for (const name of ECHOED_FIGURES) {
    const figure = record.figure(name);
    if (!ZERO.test(figure)) fields[name] = figure;
  }
  return { distributor_id, file_type: type, file_date: date, applied_at: appliedAt(fields, date), fields };
}

/** What an application asks of an account. A record that is wrong in itself asks to be refused. */
export function instructionOf(
  record: ExchangeRecord,
  application: Application,
  customer_id: string,
  reading: Reading,
): Instruction {
  const { fields, file_type, distributor_id } = application;
  try {
    const meaning = MEANINGS[file_type].get(fields.BusinessCode ?? '');
    if (!meaning) throw new Declined(RETURN.badBusinessCode, refused.businessCode({ type: file_type }));
    if (!keyField.safeParse(fields.AppSheetSerialNo).success)
      throw new Declined(RETURN.badNumber, refused.number());
    if (!application.applied_at) throw new Declined(RETURN.badDate, refused.date());
    if ((record.text('DistributorCode') || distributor_id) !== distributor_id)
      throw new Declined(RETURN.other, refused.otherSender());
    if (fields.ShareClass === '1' || fields.TargetShareType === '1')
      throw new Declined(RETURN.other, refused.backEndLoad());
    if ((fields.CurrencyType ?? '156') !== '156') throw new Declined(RETURN.other, refused.currency());
    const { data, error } = instructionSchema.safeParse(
      meaning({ ...reading, record, application, fields, customer_id }),
    );
    if (data) return data;
    const [problem, code] = FAULTS[String(error.issues[0]?.path.at(-1))] ?? [
      refused.someField(),
      RETURN.other,
    ];
    throw new Declined(code, problem);
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
    return refusal(error.returnCode, error.reason);
  }
}

export function refusal(return_code: string, reason: Message): Instruction {
  return { type: 'refuse', return_code, ...explained(reason) };
}

function appliedAt(
  { TransactionDate = '', TransactionTime = '000000' }: EchoedFields,
  fileDate: string,
): string | undefined {
  const date = expandedDate(TransactionDate);
  if (date === undefined || date < addDays(fileDate, -OLDEST_DAYS) || !/^\d{6}$/.test(TransactionTime))
    return undefined;
  return instantField.safeParse(`${date}T${TransactionTime.replace(/(..)(..)/, '$1:$2:')}`).data;
}

function holderOf({ fields: { InvestorName: name, IndividualOrInstitution: kind } }: Source): object {
  if (name === undefined) throw new Declined(RETURN.noName, refused.noName());
  return kind === undefined
    ? { name }
    : { name, holder_type: kind === INDIVIDUAL ? 'individual' : 'institution' };
}

/** Individuals and institutions number their types apart, and the products of one manager share its licence. */
function certificateOf({ record, fields, salt }: Source): string {
  const number = record.text('CertificateNo').normalize('NFKC').replaceAll(/\s/g, '').toUpperCase();
  const type = record
    .text('CertificateType')
    .toUpperCase()
    .replace(/^0+(?=.)/, '');
  const { IndividualOrInstitution: kind = INDIVIDUAL, InvestorName: name } = fields;
  if (number === '') throw new Declined(RETURN.badCertificate, refused.noCertificate());
  if (type === '') throw new Declined(RETURN.badCertificateType, refused.noCertificateType());
  if (!/^[012]$/.test(kind)) throw new Declined(RETURN.other, refused.holderType());
  return createHmac('sha256', salt)
    .update(JSON.stringify([kind, type, number, kind === PRODUCT ? name : '']))
    .digest('hex');
}

function anyCertificateOf(source: Source): string | undefined {
  return source.record.text('CertificateNo') === '' ? undefined : certificateOf(source);
}

function fundOf({ fields, findFund }: Source, name: 'FundCode' | 'CodeOfTargetFund' = 'FundCode'): string {
  try {
    return findFund(fields[name] ?? '');
  } catch (error) {
    if (!(error instanceof CellProblem)) throw error;
    throw new Declined(
      name === 'FundCode' ? RETURN.badFund : RETURN.badTargetFund,
      refused.severalFunds({ name }),
    );
  }
}

function order({ record, application, fields, customer_id }: Source, terms: object): object {
  if ((record.text('ChargeType') || '0') !== '0')
    throw new Declined(RETURN.badDiscount, refused.chargeType());
  const { distributor_id, applied_at } = application;
  const request = {
    customer_id,
    distributor_id,
    client_request_id: fields.AppSheetSerialNo,
    applied_at,
    ...terms,
  };
  return { type: 'order', request };
}

function purchase(source: Source): object {
  const { ApplicationAmount: amount, DiscountRateOfCommission: fee_discount } = source.fields;
  return order(source, { trade_type: 'subscribe', product_id: fundOf(source), amount, fee_discount });
}

function redemption(source: Source): object {
  const { ApplicationVol: qty, LargeRedemptionFlag: flag } = source.fields;
  const on_large_redemption = flag === '0' ? 'cancel' : undefined;
  return order(source, { trade_type: 'redeem', product_id: fundOf(source), qty, on_large_redemption });
}

/** The ledger discounts only the top-up, as `BackenloadDiscount` does. */
function conversion(source: Source): object {
  const { record, fields, registrar, customer_id } = source;
  if (
    (record.text('TargetRegistrarCode') || registrar) !== registrar ||
    (fields.TargetTAAccountID ?? customer_id) !== customer_id
  )
    throw new Declined(RETURN.badTargetFund, refused.conversionLeaves());
  return order(source, {
    trade_type: 'convert',
    from_product_id: fundOf(source),
    to_product_id: fundOf(source, 'CodeOfTargetFund'),
    qty: fields.ApplicationVol,
    fee_discount: fields.BackenloadDiscount,
  });
}

function holdingOf(source: Source): object {
  return { product_id: fundOf(source), distributor_id: source.application.distributor_id };
}

function custodyTransfer(source: Source): object {
  const {
    ApplicationVol: qty,
    TargetDistributorCode: to_distributor_id,
    AppSheetSerialNo: client_request_id,
  } = source.fields;
  const parties = { from_customer_id: source.customer_id, to_distributor_id };
  return {
    type: 'transfer',
    request: { ...holdingOf(source), ...parties, qty, reason: 'custody', client_request_id },
  };
}

function dividendMethod(source: Source): object {
  return {
    type: 'choose',
    choice: { ...holdingOf(source), method: METHODS[source.fields.DefDividendMethod ?? ''] },
  };
}

function freeze(source: Source): object {
  const {
    ApplicationVol: qty,
    FrozenCause = '',
    FreezingDeadline = '',
    AppSheetSerialNo: client_request_id,
  } = source.fields;
  const reason = `${FROZEN_CAUSES[FrozenCause] ?? 'No cause given'}, through distributor ${source.application.distributor_id}`;
  // Zeros and 99991231 both say that it has no end.
  const ends_on = /^(0*|9999.*)$/.test(FreezingDeadline) ? undefined : (expandedDate(FreezingDeadline) ?? '');
  return { type: 'freeze', request: { ...holdingOf(source), qty, reason, client_request_id, ends_on } };
}
