import type { ImportSummary } from '../../domain/catalog/events.js';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import type { Message } from '../../messages/message.js';
import { planOf } from '../day-end/plan-digest.js';
import { LABEL_COLUMNS } from './common-columns.js';
import { checkPlan } from './held-to-plan.js';
import type { Checking, Job, Kind, Plan } from './kind.js';
import { KINDS } from './kinds/index.js';
import { idFindersOf } from './known-ids.js';
import { givenDistributor } from './meanings.js';
import { previewOf } from './preview.js';
import { Overwrites } from './overwrites.js';
import type { Numbered } from './rows.js';
import type { ImportOptions, ImportReport, KindOption } from './schemas.js';
import { Problems, readSheet } from './sheet/index.js';
import { hashOf, type SheetContent } from './sheet/open-table.js';
import { say } from './wording.js';

const ONLY_FOR: Record<KindOption, Message> = {
  product: say.onlyForFunds(),
  distributor: say.onlyForHoldings(),
  heldSince: say.onlyForBalances(),
  tradingDays: say.onlyForCalendar(),
};

/** Reads, checks, and only then stores. */
export async function runImport(content: SheetContent, job: Job): Promise<ImportReport> {
  const { dryRun, plan: expected, fileName, ...options } = job.options;
  const { rows, plan, checking } = await check(content, job);
  const { overwrites, warnings } = checking;
  const counts = { rows: rows.length, changed: plan.changed };
  const preview = previewOf(plan.rows ?? rows, checking);
  const report = {
    kind: options.kind,
    dry_run: dryRun,
    ...counts,
    unchanged: counts.rows - counts.changed,
    ...preview,
    overwritten: overwrites.count,
    overwrites: overwrites.listed,
    ...warnings.report(),
    affected_trades: [],
    adjustments: [],
    stopped_accounts: [],
  };
  const sha256 = await hashOf(content);
  if (dryRun || expected !== undefined) {
    const impact = await plan.impact?.();
    const shown = planOf([sha256, options, counts, preview, overwrites.digest(), impact?.affected_trades]);
    checkPlan(expected, shown);
    if (dryRun) return { ...report, ...impact, plan: shown };
  }
  const summary = { kind: options.kind, file_name: fileName ?? null, ...counts, sha256 };
  return { ...report, ...(await store(plan, summary, job)) };
}

async function check(
  content: SheetContent,
  job: Job,
): Promise<{ rows: Numbered[]; plan: Plan; checking: Checking }> {
  const { services, options } = job;
  const kind = KINDS[options.kind];
  checkOptions(kind, options);
  const catalog = await services.core.catalog();
  const { rows, headings, warnings } = await readSheet(content, kind.columns, {
    encoding: options.encoding,
    columns: options.columns,
    ignore: options.ignore,
    meanings: givenDistributor(kind.meanings ?? [], options.distributor),
    signal: job.signal,
    ...idFindersOf(catalog),
    unused: [...LABEL_COLUMNS, ...(kind.unused ?? [])],
  });
  const checking: Checking = {
    ...job,
    onProgress(...progress) {
      job.signal?.throwIfAborted();
      job.onProgress(...progress);
    },
    catalog,
    headings,
    problems: new Problems(headings),
    warnings,
    overwrites: new Overwrites(),
  };
  const plan = await kind.check(rows, checking);
  checking.problems.throwIfAny();
  return { rows, plan, checking };
}

/** A step's own error says that nothing was stored, which by now is true only of that step. */
async function store(
  plan: Plan,
  summary: ImportSummary,
  { services, caller }: Job,
): Promise<Partial<ImportReport>> {
  try {
    await plan.store();
    if (plan.changed > 0)
      await services.core.changeCatalog(caller, () => [{ type: 'FileImported', data: summary }]);
    return { ...(await plan.followUp?.()), ...(await plan.impact?.()) };
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    const message = say.interrupted({ cause: error.reason });
    throw new LedgerError(error.code, message, { ...error.details, interrupted: true }, { cause: error });
  }
}

function checkOptions(kind: Kind, options: ImportOptions): void {
  for (const [field, message] of Object.entries(ONLY_FOR) as [KindOption, Message][]) {
    if (options[field] && !kind.options?.includes(field)) throw validationFailed({ field, message });
  }
}
