import { createHash, type Hash } from 'node:crypto';
import type { z } from 'zod';
import { LedgerError, type ErrorCode } from '../../../domain/errors.js';
import { explanationOf } from '../../../domain/explanation.js';
import { numberOf, type Answer, type Application } from '../../../domain/kinds/application/events.js';
import { RETURN } from '../../../domain/kinds/application/return-codes.js';
import type { Caller } from '../../../ledger/caller.js';
import type { LedgerCore } from '../../../ledger/core.js';
import { CHUNK_WEIGHT } from '../../../ledger/pacing.js';
import { withDryRunCore } from '../../../ledger/dry-run-core.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { worded } from '../../../messages/worded.js';
import { planOf } from '../../day-end/plan-digest.js';
import { checkPlan } from '../../imports/held-to-plan.js';
import { fundNameOf, FundTally } from '../../imports/named-funds.js';
import { fundFinder } from '../../imports/sheet/fund-codes.js';
import { CellProblem } from '../../imports/sheet/problems.js';
import type { ExchangeRecord } from '../format/record.js';
import type { Progress, readRequestSchema, ReadReport } from '../schemas.js';
import { say } from '../wording.js';
import { answerer, type AnswerOne } from './answer.js';
import { applicationOf, instructionOf, type Reading } from './applications.js';
import { certificateSalt } from './certificates.js';
import { checkFiles, recordsOf } from './check-files.js';

type Request = z.output<typeof readRequestSchema> & Progress & { readonly registrar: string };

interface Outcome {
  readonly record: ExchangeRecord;
  /** Undefined if it had been answered, and an error if it has to wait. */
  readonly answer: Answer | LedgerError | undefined;
}

/** These hold up one application. Any other error ends the reading, so that no later one overtakes it. */
const WAITS = new Set<ErrorCode>([
  'STATE_CONFLICT',
  'CLOCK_BEHIND',
  'STREAM_UNREADABLE',
  'NAV_NOT_READY',
  'FEE_RULE_MISSING',
]);

const PROBLEMS_LISTED = 100;

export async function readFiles(
  services: LedgerServices,
  request: Request,
  caller: Caller,
): Promise<ReadReport> {
  if (request.dry_run || request.plan !== undefined) {
    const outcomes = createHash('sha256');
    // An order then finds the account that file 01 would open.
    const tried = await withDryRunCore(services.core, (core) => readInto(core, request, caller, outcomes));
    const plan = planOf([tried.files.map(({ name, ...header }) => header), outcomes.digest('hex')]);
    checkPlan(request.plan, plan);
    if (request.dry_run) return { ...tried, plan };
  }
  return readInto(services.core, request, caller);
}

/** `outcomes` is given each record, and what becomes of it. */
async function readInto(
  core: LedgerCore,
  request: Request,
  caller: Caller,
  outcomes?: Hash,
): Promise<ReadReport> {
  const { paths, registrar, dry_run, onProgress } = request;
  const catalog = await core.catalog();
  const { files, warnings } = await checkFiles(paths, registrar, catalog);
  const report: ReadReport = {
    dry_run,
    funds: [],
    files: files.map(({ path, state, ...shown }) => shown),
    records: files.reduce((count, { records }) => count + records, 0),
    accepted: 0,
    refused: 0,
    repeated: 0,
    waiting: 0,
    confirm_dates: [],
    problems: [],
    ...worded({ warnings }),
  };
  const findFund = fundFinder(catalog.products.keys());
  const funds = new FundTally();
  const used = new Set<string>();
  const answer = cancellingAfterOrders(answerer(noting(core, used), caller));
  let done = 0;
  for (const file of files) {
    const salt = file.type === '01' && file.records > 0 ? await certificateSalt(core, caller) : '';
    for await (const chunk of chunksOf(recordsOf(file))) {
      await core.pace(chunk, inTurn(answer, { file, registrar, findFund, salt }), {
        onResult(outcome) {
          count(report, file.name, outcome);
          for (const id of fundsIn(outcome.record, findFund)) funds.add(id);
          outcomes?.update(outcome.record.bytes).update(gistOf(outcome));
        },
      });
      for (const id of used) core.letGo(id);
      used.clear();
      onProgress?.((done += chunk.length), report.records);
    }
  }
  report.confirm_dates.sort();
  return { ...report, funds: funds.named((id) => fundNameOf(catalog, id, core.now())) };
}

/** A code that fits several funds is refused with its record, and stands for itself here. */
function fundsIn(record: ExchangeRecord, findFund: Reading['findFund']): string[] {
  return [record.text('FundCode'), record.text('CodeOfTargetFund')].map((code) => {
    try {
      return code && findFund(code);
    } catch (error) {
      if (error instanceof CellProblem) return code;
      throw error;
    }
  });
}

function gistOf({ answer }: Outcome): string {
  if (!answer) return 'repeated';
  return answer instanceof LedgerError ? 'waits' : `${answer.return_code} ${answer.confirm_date}`;
}

/** Notes the streams that commands go to. The cache would otherwise fill with accounts that are not needed again. */
function noting(core: LedgerCore, used: Set<string>): LedgerCore {
  return {
    ...core,
    execute(id, ...rest) {
      used.add(id);
      return core.execute(id, ...rest);
    },
  };
}

/** A cancellation would be refused while its order waits, and the order would then be dealt. So it waits too. */
function cancellingAfterOrders(answer: AnswerOne): AnswerOne {
  const waiting = new Set<string>();
  return async (application, meant) => {
    const { BusinessCode, AppSheetSerialNo, OriginalAppSheetNo: original } = application.fields;
    if (BusinessCode === '052' && original && waiting.has(numberOf(application, original)))
      throw new LedgerError('STATE_CONFLICT', say.cancelsWaiting({ number: original }));
    return answer(application, meant).catch((error: unknown) => {
      waiting.add(numberOf(application, AppSheetSerialNo));
      throw error;
    });
  };
}

async function* chunksOf(records: AsyncIterable<ExchangeRecord>): AsyncGenerator<ExchangeRecord[]> {
  let chunk: ExchangeRecord[] = [];
  for await (const record of records) {
    if (chunk.push(record) < CHUNK_WEIGHT) continue;
    yield chunk;
    chunk = [];
  }
  if (chunk.length > 0) yield chunk;
}

/** An application may take several steps, so it starts only once those before it for the same holder have ended. */
function inTurn(answer: AnswerOne, reading: Reading): (record: ExchangeRecord) => Promise<Outcome> {
  const latest = new Map<string, Promise<Outcome>>();
  return (record) => {
    const application = applicationOf(record, reading.file);
    const { own, follows } = namesOfHolder(record, application);
    const earlier = follows.flatMap((name) => latest.get(name) ?? []);
    const outcome = Promise.all(earlier)
      .then(() => answer(application, (id) => instructionOf(record, application, id, reading)))
      .catch((error: unknown) => {
        if (error instanceof LedgerError && WAITS.has(error.code)) return error;
        throw error;
      })
      .then((given) => ({ record, answer: given }));
    for (const name of own) latest.set(name, outcome);
    return outcome;
  };
}

/**
 * A record without an account's id is known by its certificate or its trading account. It keeps its place among those
 * that have both that and an id. Two accounts that only share a trading account do not wait for each other.
 */
function namesOfHolder(record: ExchangeRecord, { fields }: Application): Record<'own' | 'follows', string[]> {
  const certificate = `certificate ${record.text('CertificateNo')}`;
  const tradingAccount = `trading account ${fields.TransactionAccountID}`;
  const withId = (name: string): string => `id and ${name}`;
  const isOpening = fields.BusinessCode === '001';
  if (isOpening || !fields.TAAccountID) {
    const name = isOpening ? certificate : tradingAccount;
    return { own: [name], follows: [name, withId(name)] };
  }
  const account = `account ${fields.TAAccountID}`;
  return {
    own: [account, withId(certificate), withId(tradingAccount)],
    follows: [account, certificate, tradingAccount],
  };
}

function count(report: ReadReport, file: string, { record, answer }: Outcome): void {
  if (!answer) return void report.repeated++;
  const waits = answer instanceof LedgerError;
  if (!waits && !report.confirm_dates.includes(answer.confirm_date))
    report.confirm_dates.push(answer.confirm_date);
  if (!waits && answer.return_code === RETURN.success) return void report.accepted++;
  if (++report[waits ? 'waiting' : 'refused'] > PROBLEMS_LISTED) return;
  report.problems.push({
    file,
    line: record.line,
    application_number: record.text('AppSheetSerialNo'),
    return_code: waits ? null : answer.return_code,
    ...worded({ message: waits ? answer.reason : explanationOf({ message: '', ...answer }) }),
  });
}
