import type { z } from 'zod';
import { LedgerError, type ErrorCode } from '../../../domain/errors.js';
import { numberOf, type Answer, type Application } from '../../../domain/kinds/application/events.js';
import { RETURN } from '../../../domain/kinds/application/return-codes.js';
import type { Caller } from '../../../ledger/caller.js';
import { createCore, type LedgerCore } from '../../../ledger/core.js';
import { CHUNK_WEIGHT } from '../../../ledger/pacing.js';
import type { LedgerServices } from '../../../ledger/services.js';
import { dryRunLog } from '../../../stores/log/dry-run-log.js';
import { fundFinder } from '../../imports/sheet/fund-codes.js';
import type { ExchangeRecord } from '../format/record.js';
import type { Progress, readRequestSchema, ReadReport } from '../schemas.js';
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
  if (!request.dry_run) return readInto(services.core, request, caller);
  // The same work on a log that is thrown away, so that an order finds the account that file 01 would open.
  const log = dryRunLog(services.log);
  const { policy, now, riskRules } = services.core;
  const core = createCore({ log, policy, now, riskRules });
  try {
    return await readInto(core, request, caller);
  } finally {
    await core.close();
    await log.close();
  }
}

async function readInto(core: LedgerCore, request: Request, caller: Caller): Promise<ReadReport> {
  const { paths, registrar, dry_run, onProgress } = request;
  const catalog = await core.catalog();
  const { files, warnings } = await checkFiles(paths, registrar, catalog);
  const report: ReadReport = {
    dry_run,
    files: files.map(({ path, state, ...shown }) => shown),
    records: files.reduce((count, { records }) => count + records, 0),
    accepted: 0,
    refused: 0,
    repeated: 0,
    waiting: 0,
    confirm_dates: [],
    problems: [],
    warnings,
  };
  const findFund = fundFinder(catalog.products.keys());
  const used = new Set<string>();
  const answer = cancellingAfterOrders(answerer(noting(core, used), caller));
  let done = 0;
  for (const file of files) {
    const salt = file.type === '01' && file.records > 0 ? await certificateSalt(core, caller) : '';
    for await (const chunk of chunksOf(recordsOf(file))) {
      await core.pace(chunk, inTurn(answer, { file, registrar, findFund, salt }), {
        onResult: (outcome) => count(report, file.name, outcome),
      });
      for (const id of used) core.letGo(id);
      used.clear();
      onProgress?.((done += chunk.length), report.records);
    }
  }
  report.confirm_dates.sort();
  return report;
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
      throw new LedgerError('STATE_CONFLICT', `It cancels ${original}, which has no answer yet.`);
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
    const names = namesOfHolder(record, application);
    const earlier = names.flatMap((name) => latest.get(name) ?? []);
    const outcome = Promise.all(earlier)
      .then(() => answer(application, (id) => instructionOf(record, application, id, reading)))
      .catch((error: unknown) => {
        if (error instanceof LedgerError && WAITS.has(error.code)) return error;
        throw error;
      })
      .then((given) => ({ record, answer: given }));
    latest.set(names[0], outcome);
    return outcome;
  };
}

/** The first is what the record knows its holder by. An earlier record may have used one of the others. */
function namesOfHolder(record: ExchangeRecord, { fields }: Application): [string, ...string[]] {
  const certificate = `certificate ${record.text('CertificateNo')}`;
  const tradingAccount = `trading account ${fields.TransactionAccountID}`;
  if (fields.BusinessCode === '001') return [certificate];
  return fields.TAAccountID
    ? [`account ${fields.TAAccountID}`, certificate, tradingAccount]
    : [tradingAccount];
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
    message: answer.message ?? '',
  });
}
