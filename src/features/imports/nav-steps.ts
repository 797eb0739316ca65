import { productOf } from '../../domain/catalog/catalog.js';
import type { PublishedNav } from '../../domain/catalog/events.js';
import { accruesIncome } from '../../domain/catalog/income.js';
import { isJump, type NavChanges } from '../../domain/catalog/nav-history.js';
import { daysBetween, type IsoDate } from '../../domain/dates.js';
import { compareText } from '../../domain/sorted.js';
import { term } from '../../domain/wording.js';
import type { Message } from '../../messages/message.js';
import type { FundRows } from './fund-rows.js';
import type { Checking } from './kind.js';
import {
  actionsShown,
  described,
  NOT_IN_FILE,
  objectionTo,
  type NavRow,
  type ShownAction,
} from './shown-actions.js';
import { list, navs as say } from './wording.js';

/** Older history that ends longer ago than this says nothing about the first stored NAV. */
const LONGEST_GAP_DAYS = 31;
const LISTED_STEPS = 10;

/** One fund's rows among the stored NAVs around them. */
interface Series {
  readonly productId: string;
  readonly navs: readonly NavRow[];
  readonly changes: NavChanges;
  /** Whether a day comes after a stored NAV. What is earlier is only history. */
  readonly isInLedgersTime: (date: IsoDate) => boolean;
}

/** Refuses, or in a fund's earlier history warns of, the dividends, splits and jumps that its new NAVs show. */
export async function checkSteps(
  { productId, rows }: FundRows<NavRow>,
  stored: readonly PublishedNav[],
  changes: NavChanges,
  checking: Checking,
): Promise<void> {
  if (changes.added.length + changes.corrected.length === 0) return;
  const byDate = new Map<IsoDate, NavRow>(stored.map((nav) => [nav.nav_date, { ...nav, row: NOT_IN_FILE }]));
  for (const row of rows) {
    const same = byDate.get(row.nav_date);
    byDate.set(row.nav_date, same?.nav === row.nav ? { ...same, ...row } : row);
  }
  const navs = [...byDate.values()].sort((a, b) => compareText(a.nav_date, b.nav_date));
  const isInLedgersTime = (date: IsoDate): boolean => date > (stored[0]?.nav_date ?? date);
  const series = { productId, navs, changes, isInLedgersTime };
  const undeclared = undeclaredIn(series, checking);
  const missed = checking.options.force ? [] : undeclared.filter(({ date }) => isInLedgersTime(date));
  // Where a jump has a known cause, the advice to force it would be wrong.
  if (missed.length > 0 && (await hasHadHolders(productId, checking))) {
    for (const { row, column, objection } of missed) checking.problems.add(row, column, objection);
    return;
  }
  if (undeclared.length > 0) {
    checking.warnings.ofFile(
      say.undeclared({ product_id: productId, actions: newest(undeclared.map(described)) }),
    );
  }
  if (!checking.options.force) checkJumps(series, new Set(undeclared.map(({ date }) => date)), checking);
}

function undeclaredIn(
  { productId, navs, changes }: Series,
  { catalog }: Checking,
): (ShownAction & { objection: Message })[] {
  const product = productOf(catalog, productId);
  if (accruesIncome(product)) return [];
  return actionsShown(navs, new Set(changes.added.map(({ nav_date }) => nav_date))).flatMap((shown) => {
    const objection = objectionTo(shown, productId, product.actions);
    return objection === undefined ? [] : [{ ...shown, objection }];
  });
}

async function hasHadHolders(productId: string, { services: { tables } }: Checking): Promise<boolean> {
  await tables.catchUpOn('core');
  return (await tables.holdingCount(productId)) > 0;
}

/** `explained` has the days on which the file itself shows a dividend or a split. */
function checkJumps(
  series: Series,
  explained: ReadonlySet<IsoDate>,
  { catalog, problems, warnings }: Checking,
): void {
  const { productId, navs, changes, isInLedgersTime } = series;
  const { actions } = productOf(catalog, productId);
  const changed = new Set([...changes.added, ...changes.corrected].map(({ nav_date }) => nav_date));
  const corrected = new Set(changes.corrected.map(({ nav_date }) => nav_date));
  const warned: IsoDate[] = [];
  navs.forEach((after, index) => {
    const before = navs[index - 1];
    if (!before) return;
    const date = after.nav_date;
    const isNew = changed.has(date);
    const followsNew = changed.has(before.nav_date) && daysBetween(before.nav_date, date) <= LONGEST_GAP_DAYS;
    if (!(isNew || followsNew) || !isJump(before, after, actions)) return;
    const [own, other] = isNew ? [after, before] : [before, after];
    // Trades are priced on the newest, so a slip there must not pass for a dividend.
    if (own.nav_date !== changes.newest?.nav_date) {
      if (explained.has(date)) return;
      if (corrected.has(own.nav_date) || (isNew && !isInLedgersTime(date))) return void warned.push(date);
    }
    const declared = actions.findLast(({ ex_date }) => ex_date > before.nav_date && ex_date <= date);
    const allowance = declared
      ? say.allowance({ kind: term[declared.kind](), date: declared.ex_date })
      : null;
    const message = say.jump({ nav: own.nav, other: other.nav, date: other.nav_date, allowance });
    problems.add(own.row, 'nav', message);
  });
  if (warned.length > 0) warnings.ofFile(say.jumps({ product_id: productId, dates: newest(warned) }));
}

function newest(steps: readonly (string | Message)[]): Message {
  const [items, count] = [steps.slice(-LISTED_STEPS), steps.length - LISTED_STEPS];
  return count > 0 ? list.andEarlier({ items, count }) : list.all({ items });
}
