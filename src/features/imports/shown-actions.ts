import type { Action } from '../../domain/catalog/action-list.js';
import type { PublishedNav } from '../../domain/catalog/events.js';
import type { IsoDate } from '../../domain/dates.js';
import { Decimal, decimal, ONE, quotient, rateText, ZERO } from '../../domain/decimal.js';
import { term } from '../../domain/wording.js';
import type { Message } from '../../messages/message.js';
import type { Numbered } from './rows.js';
import { navs as say } from './wording.js';

// Nothing is paid from a NAV file. Its signs of a dividend or a split only tell that one has to be declared.

export interface NavRow extends PublishedNav, Numbered {
  readonly distribution?: string;
}

/** The `row` of a NAV that is stored, and is not in the file. */
export const NOT_IN_FILE = 0;

export interface ShownAction extends Numbered {
  readonly kind: Action['kind'];
  readonly column: Exclude<keyof NavRow, 'row'>;
  /** It went ex on `date`, or, if the file skips days, on a day after `after`. */
  readonly date: IsoDate;
  readonly after: IsoDate | undefined;
  /** The cash for one share, or the ratio. From a cumulative NAV, both this and the kind are only likely. */
  readonly size: Decimal | undefined;
}

type Sign = Pick<ShownAction, 'kind' | 'column' | 'size'>;

/** Vendors round a dividend or a ratio to four places. */
const LAST_PLACE = '0.0001';
const LAST_OF_THREE_PLACES = '0.001';

/** The rows are one fund's, with its stored NAVs among them, in date order. Only those of the `wanted` dates are looked at. */
export function actionsShown(rows: readonly NavRow[], wanted: ReadonlySet<IsoDate>): ShownAction[] {
  let ranges: ReturnType<typeof rangesByGap> | undefined;
  const rangeOf = (row: NavRow): Decimal => (ranges ??= rangesByGap(rows)).get(String(gapOf(row))) ?? ZERO;
  let lastPaid: NavRow | undefined;
  let lastCumulative: NavRow | undefined;
  return rows.flatMap((row, index): ShownAction[] => {
    const before = rows[index - 1];
    if (before?.dividends_to_date !== undefined) lastPaid = before;
    if (before?.cumulative_nav !== undefined) lastCumulative = before;
    if (!wanted.has(row.nav_date)) return [];
    const shown = (sign: Sign | undefined, since?: NavRow): ShownAction[] | undefined =>
      sign && [{ ...sign, row: row.row, date: row.nav_date, after: since?.nav_date }];
    return (
      shown(signInRemark(row.distribution ?? '')) ??
      shown(before && stepInDividends(before, row, lastPaid), lastPaid ?? before) ??
      shown(lastCumulative && stepInCumulative(lastCumulative, row, rangeOf), lastCumulative) ??
      []
    );
  });
}

/** Such as "a dividend of 0.5000 on 2026-09-04". */
export function described({ kind, size, date }: ShownAction): Message {
  const action = { kind: term[kind](), date };
  return size ? say.actionOfSize({ ...action, size: rateText(size) }) : say.action(action);
}

/** Why the fund's declarations do not account for what its file shows, if they do not. */
export function objectionTo(
  shown: ShownAction,
  productId: string,
  actions: readonly Action[],
): Message | undefined {
  const { kind, column, date, after, size } = shown;
  const declared = actions.filter(
    ({ ex_date }) => ex_date === date || (ex_date > (after ?? date) && ex_date < date),
  );
  const isLikely = column === 'cumulative_nav';
  const [only] = declared;
  if (only && (isLikely || declared.length > 1 || agrees(only, shown))) return undefined;
  const state = only ? say.otherDeclared({ kind: term[only.kind](), size: sizeOf(only) }) : say.notDeclared();
  const [sizeColumn, unknown] = kind === 'dividend' ? ['per_share', 'AMOUNT'] : ['ratio', 'RATIO'];
  const row = `${productId},${date},${size ? rateText(size) : unknown}`;
  const sign = isLikely ? say.dividendOrSplit() : term[kind]();
  return say.shows({
    sign,
    date,
    state,
    kind: term[kind](),
    header: `product_id,ex_date,${sizeColumn}`,
    row,
  });
}

function sizeOf(action: Action): string {
  return action.kind === 'dividend' ? action.per_share : action.ratio;
}

function agrees(action: Action, { kind, size }: Sign): boolean {
  return action.kind === kind && (!size || size.minus(sizeOf(action)).abs().lte(LAST_PLACE));
}

/** Such as 每份派现金0.05元, 每10份派现金0.5元 or 每份基金份额折算1.9份. */
function signInRemark(remark: string): Sign | undefined {
  const text = remark.normalize('NFKC').replaceAll(' ', '');
  if (/^(暂?无|不|未)/.test(text) || !/派|红|折算|拆|\d|dividend|split/i.test(text)) return undefined;
  const [, shares = '1', figure] = /^每(10+)?份\D*(\d+(?:\.\d+)?)[元份]?$/.exec(text) ?? [];
  const size = figure === undefined ? undefined : decimal(figure).div(shares);
  return { kind: /折算|拆|split/i.test(text) ? 'split' : 'dividend', column: 'distribution', size };
}

/** Some vendors fill this column only now and then, so after an empty cell the cumulative NAV is the better guide. */
function stepInDividends(before: NavRow, row: NavRow, lastPaid: NavRow | undefined): Sign | undefined {
  // A stored NAV without the figure may have come from a file without the column.
  if (!lastPaid && before.row === NOT_IN_FILE) return undefined;
  if (row.dividends_to_date === undefined) return undefined;
  if (before.dividends_to_date === undefined && before.cumulative_nav && row.cumulative_nav) return undefined;
  const size = decimal(row.dividends_to_date).minus(lastPaid?.dividends_to_date ?? 0);
  return size.gt(0) ? { kind: 'dividend', column: 'dividends_to_date', size } : undefined;
}

/**
 * A cumulative NAV is the unit NAV times all past splits, plus all past dividends. In a fund that was once split the gap
 * between the two therefore moves every day, and only a move that no such ratio accounts for is a step.
 */
function stepInCumulative(before: NavRow, row: NavRow, rangeOf: (row: NavRow) => Decimal): Sign | undefined {
  const [from, to] = [before.cumulative_nav, row.cumulative_nav];
  if (from === undefined || to === undefined) return undefined;
  const move = decimal(row.nav).minus(before.nav);
  const cumulativeMove = decimal(to).minus(from);
  const step = cumulativeMove.minus(move);
  if (step.isZero()) return undefined;
  const wasNeverSplit = [before, row].some((each) => !move.isZero() && rangeOf(each).gte(move.abs()));
  const largestRatio = wasNeverSplit ? ONE : Decimal.max(ONE, decimal(from).div(before.nav));
  const smallestRatio = wasNeverSplit || decimal(from).gte(before.nav) ? ONE : ZERO;
  const hasFourPlaces = [from, to, before.nav, row.nav].some((nav) => decimal(nav).decimalPlaces() > 3);
  const rounding = largestRatio.plus(1).times(hasFourPlaces ? LAST_PLACE : LAST_OF_THREE_PLACES);
  const ends = [move.times(smallestRatio), move.times(largestRatio)];
  const [lowest, highest] = [Decimal.min(...ends).minus(rounding), Decimal.max(...ends).plus(rounding)];
  if (cumulativeMove.gt(lowest) && cumulativeMove.lt(highest)) return undefined;
  return step.gt(0)
    ? { kind: 'dividend', column: 'cumulative_nav', size: step }
    : { kind: 'split', column: 'cumulative_nav', size: quotient(step.plus(row.nav), decimal(row.nav), 4) };
}

function gapOf({ nav, cumulative_nav }: NavRow): Decimal | undefined {
  return cumulative_nav === undefined ? undefined : decimal(cumulative_nav).minus(nav);
}

/** How far the unit NAV ranges while the gap stays the same. In a fund that was split, it hardly does. */
function rangesByGap(rows: readonly NavRow[]): Map<string, Decimal> {
  const bounds = new Map<string, [Decimal, Decimal]>();
  for (const row of rows) {
    const gap = String(gapOf(row));
    const [low, high] = bounds.get(gap) ?? [row.nav, row.nav];
    bounds.set(gap, [Decimal.min(low, row.nav), Decimal.max(high, row.nav)]);
  }
  return new Map(Array.from(bounds, ([gap, [low, high]]) => [gap, high.minus(low)]));
}
