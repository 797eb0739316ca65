import type { ImportSummary } from '../../domain/catalog/events.js';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { LABEL_COLUMNS } from './common-columns.js';
import type { Job, Kind, Plan } from './kind.js';
import { dividends, splits } from './kinds/actions.js';
import { adjustments } from './kinds/adjustments.js';
import { calendar } from './kinds/calendar.js';
import { customers } from './kinds/customers.js';
import { distributors } from './kinds/distributors.js';
import { dividendMethods } from './kinds/dividend-methods.js';
import { fees, subscriptionFees } from './kinds/fees.js';
import { freezes } from './kinds/freezes.js';
import { holdings } from './kinds/holdings.js';
import { income } from './kinds/income.js';
import { lots } from './kinds/lots.js';
import { navs } from './kinds/navs.js';
import { products } from './kinds/products.js';
import { watchlist } from './kinds/watchlist.js';
import { idFindersOf } from './known-ids.js';
import { givenDistributor } from './meanings.js';
import type { ImportKind, ImportOptions, ImportReport, KindOption } from './schemas.js';
import { Problems, readSheet } from './sheet/index.js';
import { hashOf, type SheetContent } from './sheet/open-table.js';

const KINDS: Record<ImportKind, Kind> = {
  products,
  fees,
  'subscription-fees': subscriptionFees,
  navs,
  dividends,
  splits,
  income,
  distributors,
  customers,
  lots,
  holdings,
  adjustments,
  freezes,
  'dividend-methods': dividendMethods,
  calendar,
  watchlist,
};

const ONLY_FOR: Record<KindOption, string> = {
  product: 'is only for navs, dividends, splits and income. Use a product_id column',
  distributor: 'is only for lots, holdings, adjustments, freezes and dividend-methods',
  heldSince: 'is only for holdings. Use a confirmed_at column',
  tradingDays: 'is only for calendar',
};

const PREVIEW_ROWS = 10;
const MAX_WARNINGS = 50;

/** Reads, checks, and only then stores. */
export async function runImport(content: SheetContent, job: Job): Promise<ImportReport> {
  const { services, options } = job;
  const kind = KINDS[options.kind];
  checkOptions(kind, options);
  const catalog = await services.core.catalog();
  const reading = {
    encoding: options.encoding,
    columns: options.columns,
    ignore: options.ignore,
    meanings: givenDistributor(kind.meanings ?? [], options.distributor),
    signal: job.signal,
    ...idFindersOf(catalog),
    unused: [...LABEL_COLUMNS, ...(kind.unused ?? [])],
  };
  const sheet = await readSheet(content, kind.columns, reading);
  const { rows } = sheet;
  const distinctWarnings = new Set(sheet.warnings);
  const problems = new Problems();
  const plan = await kind.check(rows, {
    ...job,
    onProgress(...progress) {
      job.signal?.throwIfAborted();
      job.onProgress(...progress);
    },
    catalog,
    headed: sheet.headed,
    problems,
    warn: (warning) => distinctWarnings.add(warning),
  });
  problems.throwIfAny();

  const { changed } = plan;
  const summary = { kind: options.kind, file_name: options.fileName ?? null, rows: rows.length, changed };
  const outcome = await (options.dryRun ? plan.impact?.() : store(plan, summary, content, job));
  const warnings = [...distinctWarnings];
  const more = warnings.length - MAX_WARNINGS;
  return {
    kind: options.kind,
    dry_run: options.dryRun,
    rows: rows.length,
    changed,
    unchanged: rows.length - changed,
    warnings: more > 0 ? [...warnings.slice(0, MAX_WARNINGS), `There are ${more} more warnings.`] : warnings,
    preview: rows.slice(0, PREVIEW_ROWS),
    affected_trades: [],
    adjustments: [],
    stopped_accounts: [],
    ...outcome,
  };
}

/** A step's own error says that nothing was stored, which by now is true only of that step. */
async function store(
  plan: Plan,
  summary: Omit<ImportSummary, 'sha256'>,
  content: SheetContent,
  { services, caller }: Job,
): Promise<Partial<ImportReport>> {
  try {
    await plan.store();
    if (plan.changed > 0) {
      const data = { ...summary, sha256: await hashOf(content) };
      await services.core.changeCatalog(caller, () => [{ type: 'FileImported', data }]);
    }
    return { ...(await plan.followUp?.()), ...(await plan.impact?.()) };
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    const message = `The import was interrupted, and some or all of the file may be stored. Import it again to complete it. The step that failed said: ${error.message}`;
    throw new LedgerError(error.code, message, { ...error.details, interrupted: true }, { cause: error });
  }
}

function checkOptions(kind: Kind, options: ImportOptions): void {
  for (const [field, message] of Object.entries(ONLY_FOR) as [KindOption, string][]) {
    if (options[field] && !kind.options?.includes(field)) throw validationFailed({ field, message });
  }
}
