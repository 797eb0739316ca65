import { hash } from 'node:crypto';
import { z } from 'zod';
import type { IsoDate } from '../../dates.js';
import type { AnyEvent, EventsOf } from '../../decision.js';
import type { Explained } from '../../explanation.js';
import { customerIdField, dateField, idField, instantField, keyField, sharesField } from '../../fields.js';
import { messageSchema } from '../../issues.js';
import type { CustomerId } from '../../units.js';
import { customerSchema } from '../customer/events.js';
import { dividendChoiceSchema } from '../dividend/events.js';
import { freezeSchema } from '../freeze/events.js';
import { tradeSchema } from '../trade/requests.js';
import { transferSchema } from '../transfer/events.js';

/** All that the log keeps of a record, under the names of JR/T 0017. Its confirmation echoes them. */
export const ECHOED_TEXTS = [
  'AppSheetSerialNo',
  'BusinessCode',
  'TAAccountID',
  'TransactionAccountID',
  'BranchCode',
  'TransactionDate',
  'TransactionTime',
  'InvestorName',
  'IndividualOrInstitution',
  'FundCode',
  'ShareClass',
  'CurrencyType',
  'LargeRedemptionFlag',
  'CodeOfTargetFund',
  'TargetShareType',
  'TargetDistributorCode',
  'TargetBranchCode',
  'TargetTransactionAccountID',
  'TargetTAAccountID',
  'OriginalAppSheetNo',
  'OriginalSerialNo',
  'DefDividendMethod',
  'FrozenCause',
  'FreezingDeadline',
] as const;
export const ECHOED_FIGURES = [
  'ApplicationAmount',
  'ApplicationVol',
  'DiscountRateOfCommission',
  'BackenloadDiscount',
] as const;
const ECHOED = [...ECHOED_TEXTS, ...ECHOED_FIGURES] as const;

/** One record of a distributor's file. Fields that are blank or zero are left out. */
const applicationSchema = z.strictObject({
  distributor_id: idField,
  file_type: z.enum(['01', '03']),
  file_date: dateField,
  /** Left out if the record's date is of no use. */
  applied_at: instantField.optional(),
  fields: z.partialRecord(z.enum(ECHOED), z.string()),
});

/** The salted digest of a certificate's number. */
const certificateField = z.string().regex(/^[0-9a-f]{64}$/);

/** What an application asks of its account. */
export const instructionSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.enum(['open', 'change', 'add_trading_account']),
    change: customerSchema,
    certificate: certificateField.optional(),
  }),
  z.strictObject({ type: z.literal('close') }),
  z.strictObject({ type: z.literal('order'), request: tradeSchema }),
  z.strictObject({ type: z.literal('cancel'), key: keyField }),
  z.strictObject({ type: z.literal('transfer'), request: transferSchema }),
  z.strictObject({ type: z.literal('choose'), choice: dividendChoiceSchema }),
  z.strictObject({ type: z.literal('freeze'), request: freezeSchema }),
  z.strictObject({ type: z.literal('release'), product_id: idField, qty: sharesField }),
  /** It names only its trading account, and is refused unless that has an owner. */
  z.strictObject({ type: z.literal('find_owner') }),
  /** The record is wrong in itself. */
  z.strictObject({
    type: z.literal('refuse'),
    return_code: z.string().regex(/^\d{4}$/),
    message: z.string(),
    explanation: messageSchema.optional(),
  }),
]);

export const askedSchema = z.object({ application: applicationSchema, instruction: instructionSchema });
export const claimSchema = z.strictObject({ certificate: certificateField, customer_id: customerIdField });
export const ownerSchema = z.strictObject({ customer_id: customerIdField });

export type Application = z.output<typeof applicationSchema>;
export type EchoedFields = Application['fields'];
export type Instruction = z.output<typeof instructionSchema>;
export type Asked = z.output<typeof askedSchema>;
export type CertificateClaim = z.output<typeof claimSchema>;

export interface Answer extends Asked, Partial<Explained> {
  /** An order that is accepted may yet fail. */
  readonly return_code: string;
  /** The day of the file that answers it. A closure or a deferral may yet move an accepted order's. */
  readonly confirm_date: IsoDate;
}

export type ApplicationEvent = EventsOf<{
  /** The last event of its decision. Those before it are what the application did. */
  ApplicationAnswered: Answer;
  /** In the stream of the first free id that the digest leads to. */
  CertificateClaimed: CertificateClaim;
  /** In the stream of a trading account. */
  TradingAccountLinked: { customer_id: CustomerId };
}>;

export function answerIn(events: readonly AnyEvent[]): Answer | undefined {
  const last = events.at(-1);
  return last?.type === 'ApplicationAnswered' ? (last.data as Answer) : undefined;
}

export function numberOf(
  { distributor_id, file_type }: Pick<Application, 'distributor_id' | 'file_type'>,
  number = '',
): string {
  return `${distributor_id} ${file_type} ${number}`;
}

/** The same for the same record, in whichever file and version it comes again. */
export function fingerprintOf({ distributor_id, file_type, fields }: Application): string {
  const record = [distributor_id, file_type, ...ECHOED.map((name) => fields[name] ?? '')];
  return hash('sha256', JSON.stringify(record), 'buffer').toString('base64', 0, 15);
}
