import { changedLatestNavs } from '../../domain/catalog/changes.js';
import type { DatedNav, NavEvent, ProductNav } from '../../domain/catalog/events.js';
import { navChanges, type NavChanges } from '../../domain/catalog/nav-history.js';
import { LedgerError } from '../../domain/errors.js';
import { ENVELOPE_BYTES, forEachGroup, MAX_DECISION_BYTES, packed } from '../batches.js';
import type { ImportContext, Plan } from '../plan.js';
import type { Numbered } from '../row-checks.js';
import { consequencesOfCorrections } from './corrections.js';

type NavRow = DatedNav & Numbered;

/** A fund's whole history is read even for one new NAV. */
const FUND_OVERHEAD_ROWS = 100;

/** More than one NAV takes in an event, with its fund's id. */
const NAV_BYTES = 100;
const DECISION_ROOM = MAX_DECISION_BYTES - ENVELOPE_BYTES;

/** `prepare` gives a fund's rows in date order, one a day. */
export async function planNavs<Row extends NavRow>(
  byProduct: ReadonlyMap<string, readonly Row[]>,
  context: ImportContext,
  prepare: (productId: string, rows: readonly Row[]) => Row[],
): Promise<Plan> {
  const { core, catalog, options, onProgress } = context;
  const pending = new Map<string, readonly NavRow[]>();
  const corrections = new Set<NavRow>();
  let changedRows = 0;
  const checking = (done: number, total: number): void => onProgress(done, total, 'checking');
  await forEachGroup(byProduct, FUND_OVERHEAD_ROWS, checking, async (product_id, given) => {
    const rows = prepare(product_id, given);
    const { changes, changed } = await core.inspectNavs(product_id, (history) => ({
      changes: navChanges(history, rows),
      changed: rows.filter(({ nav_date, nav }) => history.get(nav_date) !== nav),
    }));
    for (const row of checkConsent(product_id, changed, changes, context)) corrections.add(row);
    // An interrupted import may have recorded the newest NAV without publishing it.
    const unpublished = changes.newest
      ? changedLatestNavs(catalog, [{ product_id, ...changes.newest }]).length
      : 0;
    if (changed.length + unpublished > 0) pending.set(product_id, changed);
    changedRows += Math.max(changed.length, unpublished);
  });
  return {
    changedRows,
    store: () => storeNavs(pending, corrections, context),
    consequences: options.correct
      ? () => consequencesOfCorrections(byProduct, corrections, context)
      : undefined,
  };
}

/** Notes the changes that need `--correct` or `--force`, and gives the rows that are corrections. */
function checkConsent(
  productId: string,
  changed: readonly NavRow[],
  { corrected, newest, jumpFrom }: NavChanges,
  { options, problems, catalog, warn }: ImportContext,
): NavRow[] {
  if (newest && jumpFrom && !options.force) {
    const message = `${productId}'s newest NAV, ${newest.nav}, is more than 25% from ${jumpFrom.nav} of ${jumpFrom.nav_date}. If it is right, add --force`;
    problems.add(changed.at(-1)?.row ?? 0, 'nav', message);
  }
  const stored = new Map(corrected.map(({ nav_date, previous_nav }) => [nav_date, previous_nav]));
  const rows = changed.filter(({ nav_date }) => stored.has(nav_date));
  for (const { row, nav_date, nav } of rows) {
    if (!options.correct) {
      problems.add(
        row,
        'nav',
        `${productId} already has ${stored.get(nav_date)} for ${nav_date}. To change it to ${nav}, add --correct`,
      );
    }
    const fixed = catalog.fixedDays.get(nav_date)?.get(productId);
    if (fixed && fixed.nav !== nav) {
      warn(
        `Row ${row}: orders of ${productId} for ${nav_date} are confirmed at ${fixed.nav}, also any still pending. Once those are, import this file again with --correct to list them.`,
      );
    }
  }
  return rows;
}

/** Histories come first, so that a published NAV is always in its fund's history. */
async function storeNavs(
  pending: ReadonlyMap<string, readonly NavRow[]>,
  corrections: ReadonlySet<NavRow>,
  context: ImportContext,
): Promise<void> {
  const { core, caller, options, onProgress } = context;
  const latest: ProductNav[] = [];
  const bytesOf = (row: NavRow): number => NAV_BYTES + (corrections.has(row) ? ENVELOPE_BYTES : 0);
  const storing = (done: number, total: number): void => onProgress(done, total, 'storing');
  await forEachGroup(pending, FUND_OVERHEAD_ROWS, storing, async (product_id, rows) => {
    for (const some of packed(rows, DECISION_ROOM, bytesOf)) {
      await core.changeNavs(product_id, caller, (history) =>
        navEvents(product_id, navChanges(history, some), options.correct),
      );
    }
    const newest = await core.inspectNavs(product_id, (history) => navChanges(history, []).newest);
    if (newest) latest.push({ product_id, ...newest });
  });
  for (const some of packed(latest, DECISION_ROOM, () => NAV_BYTES)) {
    await core.changeCatalog(caller, (catalog) => {
      const navs = changedLatestNavs(catalog, some);
      return navs.length > 0 ? [{ type: 'LatestNavsPublished', data: { navs } }] : [];
    });
  }
}

function navEvents(productId: string, { added, corrected }: NavChanges, mayCorrect: boolean): NavEvent[] {
  if (corrected[0] && !mayCorrect) {
    throw new LedgerError(
      'STATE_CONFLICT',
      `Another import has just given ${productId} a different NAV for ${corrected[0].nav_date}.`,
    );
  }
  const events = corrected.map((data): NavEvent => ({ type: 'NavCorrected', data }));
  return added.length > 0 ? [...events, { type: 'NavsRecorded', data: { navs: added } }] : events;
}
