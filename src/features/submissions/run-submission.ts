import { productsOf, type TradeRequest } from '../../domain/kinds/trade/requests.js';
import type { Caller } from '../../ledger/caller.js';
import type { LedgerCore } from '../../ledger/core.js';
import { withDryRunCore } from '../../ledger/dry-run-core.js';
import type { LedgerServices } from '../../ledger/services.js';
import { createTrading, type Trading } from '../../ledger/trading.js';
import { planOf } from '../day-end/plan-digest.js';
import { checkPlan } from '../imports/held-to-plan.js';
import { fundNameOf, FundTally } from '../imports/named-funds.js';
import type { SheetContent } from '../imports/sheet/open-table.js';
import { withEarlierKeys } from './file-keys.js';
import type { SubmissionOptions, SubmissionReport, Submitted } from './schemas.js';
import { submitRows } from './submit-rows.js';
import { readTradeFile } from './trade-file.js';

export interface Hooks {
  /** Gets the trades once the file is read, and before any is stored. It may throw to refuse them all. */
  readonly onRead?: (trades: readonly TradeRequest[]) => void | Promise<void>;
  readonly onProgress?: (done: number, total: number) => void;
}

interface Job extends Hooks {
  readonly services: LedgerServices;
  readonly trading: Trading;
  readonly options: SubmissionOptions;
  readonly caller: Caller;
}

export async function runSubmission(content: SheetContent, job: Job): Promise<SubmissionReport> {
  const { core, logger } = job.services;
  const { dryRun, plan: expected, ...options } = job.options;
  const catalog = await core.catalog();
  const { trades, warnings } = await readTradeFile(content, catalog, options);
  const requests = trades.map(({ request }) => request);
  await job.onRead?.(requests);
  const keyed = await withEarlierKeys(core, content, trades);
  const funds = new FundTally();
  for (const id of requests.flatMap(productsOf)) funds.add(id);

  function submitTo(target: LedgerCore, trading: Trading): Promise<Submitted> {
    const deal: Trading['trade'] = (input, by) =>
      options.dealing === 'order' ? trading.submitOrder(input, by) : trading.trade(input, by);
    return submitRows({ core: target, logger }, keyed, deal, job.caller, job.onProgress);
  }
  const reportOf = ({ results, ...counts }: Submitted): SubmissionReport => ({
    dry_run: dryRun,
    ...counts,
    funds: funds.named((id) => fundNameOf(catalog, id, core.now())),
    ...warnings.report(),
    results,
  });

  if (dryRun || expected !== undefined) {
    const tried = await withDryRunCore(core, (dryCore) =>
      submitTo(
        dryCore,
        createTrading(dryCore, (_groupId, work) => work()),
      ),
    );
    const outcomes = tried.results.map((it) => [it.status, it.error_code, it.trade_date, it.replayed]);
    const plan = planOf([options.dealing, requests, outcomes]);
    checkPlan(expected, plan);
    if (dryRun) return { ...reportOf(tried), plan };
  }
  return reportOf(await submitTo(core, job.trading));
}
