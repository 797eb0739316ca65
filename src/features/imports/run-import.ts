import { subtle } from 'node:crypto';
import type { ImportSummary } from '../../domain/catalog/events.js';
import { LedgerError, validationFailed } from '../../domain/errors.js';
import { LABEL_COLUMNS } from './common-columns.js';
import type { Job, Kind, Plan } from './kind.js';
import { adjustments } from './kinds/adjustments.js';
import { calendar } from './kinds/calendar.js';
import { customers } from './kinds/customers.js';
import { fees, subscriptionFees } from './kinds/fees.js';
import { navs } from './kinds/navs.js';
import { holdings, lots } from './kinds/opening-lots.js';
import { products } from './kinds/products.js';
import { watchlist } from './kinds/watchlist.js';
import type { CorrectionImpact, ImportKind, ImportReport } from './schemas.js';
import { fundFinder, Problems, readSheet } from './sheet/index.js';
import type { SheetContent } from './sheet/open-table.js';

const KINDS: Record<ImportKind, Kind> = {
  products,
  fees,
  'subscription-fees': subscriptionFees,
  navs,
  customers,
  lots,
  holdings,
  adjustments,
  calendar,
  watchlist,
};

const PREVIEW_ROWS = 10;
const MAX_WARNINGS = 50;

/** Reads, checks, and only then stores. */
export async function runImport(content: SheetContent, job: Job): Promise<ImportReport> {
  checkRequest(content, job);
  const { services, options } = job;
  const kind = KINDS[options.kind];
  const catalog = await services.core.catalog();
  const reading = {
    encoding: options.encoding,
    signal: job.signal,
    fundId: fundFinder(catalog.products.keys()),
    unused: [...LABEL_COLUMNS, ...(kind.unused ?? [])],
  };
  const { rows, warnings } = await readSheet(content, kind.columns, reading);
  const problems = new Problems();
  const plan = await kind.check(rows, {
    ...job,
    onProgress(...progress) {
      job.signal?.throwIfAborted();
      job.onProgress(...progress);
    },
    catalog,
    problems,
    warn: (warning) => warnings.push(warning),
  });
  problems.throwIfAny();

  const { changed } = plan;
  const summary = { kind: options.kind, file_name: options.fileName ?? null, rows: rows.length, changed };
  const impact = await (options.dryRun ? plan.impact?.() : store(plan, summary, content, job));
  const more = warnings.length - MAX_WARNINGS;
  return {
    kind: options.kind,
    dry_run: options.dryRun,
    rows: rows.length,
    changed,
    unchanged: rows.length - changed,
    warnings: more > 0 ? [...warnings.slice(0, MAX_WARNINGS), `There are ${more} more warnings.`] : warnings,
    preview: rows.slice(0, PREVIEW_ROWS),
    ...(impact ?? { affected_trades: [], adjustments: [], stopped_accounts: [] }),
  };
}

/** A step's own error says that nothing was stored, which by now is true only of that step. */
async function store(
  plan: Plan,
  summary: Omit<ImportSummary, 'sha256'>,
  content: SheetContent,
  { services, caller }: Job,
): Promise<CorrectionImpact | undefined> {
  try {
    await plan.store();
    if (plan.changed > 0) {
      const data = { ...summary, sha256: await hashOf(content) };
      await services.core.changeCatalog(caller, () => [{ type: 'FileImported', data }]);
    }
    await plan.followUp?.();
    return await plan.impact?.();
  } catch (error) {
    if (!(error instanceof LedgerError)) throw error;
    const message = `The import was interrupted, and some or all of the file may be stored. Import it again to complete it. The step that failed said: ${error.message}`;
    throw new LedgerError(error.code, message, { ...error.details, interrupted: true }, { cause: error });
  }
}

function checkRequest(content: SheetContent, { options }: Job): void {
  if (!(content instanceof Uint8Array) && !Array.isArray(content)) {
    throw validationFailed({ field: 'content', message: "must be a file's bytes, or an array of rows" });
  }
  if (options.product !== undefined && options.kind !== 'navs') {
    throw validationFailed({ field: 'product', message: 'is only for a NAV file. Use a product_id column' });
  }
}

/** Off the main thread, since a file may be large. */
async function hashOf(content: SheetContent): Promise<string> {
  const bytes = content instanceof Uint8Array ? content : Buffer.from(JSON.stringify(content));
  return Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
}
