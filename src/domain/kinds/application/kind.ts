import type { AccountState } from '../../account/state.js';
import { parse } from '../../fields.js';
import { LongMap } from '../../long-map.js';
import type { UndoLog } from '../../undo-log.js';
import type { CustomerId } from '../../units.js';
import { happened } from '../../sheet/wording.js';
import type { Kind } from '../kind.js';
import { answerApplication } from './decide.js';
import {
  askedSchema,
  claimSchema,
  fingerprintOf,
  numberOf,
  ownerSchema,
  type Answer,
  type ApplicationEvent,
  type Asked,
  type CertificateClaim,
} from './events.js';
import type { ExchangeRecords } from './records.js';
import { RETURN } from './return-codes.js';

type ApplicationCommand =
  | ({ readonly type: 'AnswerApplication' } & Asked)
  | { readonly type: 'ClaimCertificate'; readonly claim: CertificateClaim }
  | { readonly type: 'LinkTradingAccount'; readonly customer_id: CustomerId };

/** None of these needs a customer, so the stream of an unknown id keeps the answers to whatever names it. */
export const applicationKind: Kind<ApplicationCommand, ApplicationEvent> = {
  commands: {
    // Its decision starts with events of other kinds.
    AnswerApplication: (account, asked, context) =>
      answerApplication(account, asked, context) as ApplicationEvent[],
    ClaimCertificate: ({ customer, exchange }, { claim }) =>
      customer || exchange?.claim ? [] : [{ type: 'CertificateClaimed', data: claim }],
    LinkTradingAccount: ({ exchange }, { customer_id }) =>
      exchange?.owners.includes(customer_id) ? [] : [{ type: 'TradingAccountLinked', data: { customer_id } }],
  },
  events: {
    ApplicationAnswered: {
      postings: null,
      evolve: recordAnswer,
      command: (answer) => ({ type: 'AnswerApplication', ...parse(askedSchema, answer) }),
      closesDecision: true,
      audit: ({ application: { distributor_id, fields }, return_code, confirm_date }) => [
        'application_answered',
        {
          distributor_id,
          application_number: fields.AppSheetSerialNo,
          business_code: fields.BusinessCode,
          return_code,
          confirm_date,
        },
      ],
      prose: ['message', 'explanation'],
      remark: ({ application: { distributor_id, fields }, return_code }) =>
        happened.application({ number: fields.AppSheetSerialNo ?? '', distributor_id, return_code }),
    },
    CertificateClaimed: {
      postings: null,
      evolve: (account, claim, undo) => undo.assign(recordsOf(account, undo), 'claim', claim),
      command: (claim) => ({ type: 'ClaimCertificate', claim: parse(claimSchema, claim) }),
      audit: null,
    },
    TradingAccountLinked: {
      postings: null,
      evolve(account, { customer_id }, undo) {
        const records = recordsOf(account, undo);
        undo.assign(records, 'owners', [...records.owners, customer_id]);
      },
      command: (owner) => ({ type: 'LinkTradingAccount', ...parse(ownerSchema, owner) }),
      audit: null,
    },
  },
  result: null,
  sheet: null,
};

function recordAnswer(
  account: AccountState,
  { application, instruction, return_code }: Answer,
  undo: UndoLog,
): void {
  const records = recordsOf(account, undo);
  records.answers.set(fingerprintOf(application), return_code, undo);
  records.numbers.set(numberOf(application, application.fields.AppSheetSerialNo), true, undo);
  const certificate =
    return_code === RETURN.success && 'certificate' in instruction && instruction.certificate;
  if (certificate && !records.certificates.includes(certificate))
    undo.assign(records, 'certificates', [...records.certificates, certificate]);
}

function recordsOf(account: AccountState, undo: UndoLog): ExchangeRecords {
  if (account.exchange) return account.exchange;
  const records: ExchangeRecords = {
    answers: new LongMap(),
    numbers: new LongMap(),
    certificates: [],
    claim: undefined,
    owners: [],
  };
  undo.assign(account, 'exchange', records);
  return records;
}
