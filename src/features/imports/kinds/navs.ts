import { isRecorded } from '../../../domain/catalog/action-list.js';
import { actionOn } from '../../../domain/catalog/actions.js';
import { productOf } from '../../../domain/catalog/catalog.js';
import type { PublishedNav } from '../../../domain/catalog/events.js';
import { termsAt } from '../../../domain/catalog/fund.js';
import { accruesIncome, PAR } from '../../../domain/catalog/income.js';
import { navChanges, navsAround, type NavChanges } from '../../../domain/catalog/nav-history.js';
import { liveMoment } from '../../../domain/catalog/versions.js';
import { dateOf } from '../../../domain/dates.js';
import { NAV_DATE_ALIASES, NAV_LIST_COLUMNS } from '../common-columns.js';
import { fundsIn, inDateOrder, optionalProductColumn, type FundRows } from '../fund-rows.js';
import { defineKind, type Checking } from '../kind.js';
import { impactOf } from '../nav-corrections.js';
import { fundWeight, NavPlan, rowOf } from '../nav-plan.js';
import { checkSteps } from '../nav-steps.js';
import {
  advisoryNumberCell,
  dateCell,
  navCell,
  optional,
  remarkCell,
  required,
  type RowOf,
} from '../sheet/index.js';

/** Money funds that trade on an exchange are priced at 100. */
const MONEY_NAVS = [PAR, '100.0000'];

const columns = {
  product_id: optionalProductColumn,
  nav_date: required(dateCell, ...NAV_DATE_ALIASES, 'end_date'),
  nav: required(navCell, '单位净值', '基金份额净值', '份额净值', '净值', 'unit_nav', 'F_NAV_UNIT', 'DWJZ'),
  distribution: optional(remarkCell, '分红送配', 'FHSP'),
  dividends_to_date: optional(advisoryNumberCell, '累计分红', 'accum_div', 'F_NAV_DIVACCUMULATED'),
  cumulative_nav: optional(
    advisoryNumberCell,
    '累计净值',
    '累计单位净值',
    '份额累计净值',
    'accum_nav',
    'F_NAV_ACCUMULATED',
    'LJJZ',
  ),
};

type Fund = FundRows<RowOf<typeof columns>>;

export const navs = defineKind({
  columns,
  unused: [
    ...NAV_LIST_COLUMNS,
    ...['ann_date', 'adj_nav', 'net_asset', 'total_netasset', 'update_flag'],
    ...['OBJECT_ID', 'F_NAV_ADJFACTOR', 'F_NAV_ADJUSTED', 'CRNCY_CODE', 'OPDATE', 'OPMODE'],
  ],
  options: ['product'],
  async check(rows, checking) {
    const { services, options, problems, onProgress } = checking;
    const funds = await fundsIn(rows, checking);
    const plan = new NavPlan(checking, 'nav_date');
    let [changed, checked] = [0, 0];
    const checkFund = async (fund: Fund): Promise<void> => {
      const today = dateOf(services.core.now());
      fund.rows = inDateOrder(fund.rows, 'nav_date', problems);
      for (const { row, nav_date } of fund.rows)
        if (nav_date > today) problems.add(row, 'nav_date', `${nav_date} is in the future`);
      const [first, last = first] = [fund.rows[0], fund.rows.at(-1)];
      const { stored, changes } = await services.core.inspectNavs(fund.productId, (history) => ({
        stored: navsAround(history, first.nav_date, last.nav_date),
        changes: navChanges(history, fund.rows),
      }));
      checkCorrections(fund, changes, checking);
      if (fitsMoneyFund(fund, changes, checking)) await checkSteps(fund, stored, changes, checking);
      if (checking.headed.has('dividends_to_date')) fund.rows = withNothingPaidYet(fund.rows, stored);
      changed += plan.add(fund, changes).length;
      onProgress(++checked, funds.length, 'checking');
    };
    await services.core.pace(funds, checkFund, { weightOf: fundWeight });
    return {
      changed,
      store: () => plan.store(),
      impact: () => impactOf(checking, options.correct ? funds : []),
    };
  },
});

function checkCorrections(fund: Fund, { corrected }: NavChanges, checking: Checking): void {
  const { catalog, options, problems, warn } = checking;
  const { productId } = fund;
  for (const { nav_date, nav, previous_nav } of corrected) {
    if (!options.correct) {
      const message = `${nav} differs from the ${previous_nav} recorded for ${nav_date}. To change it, use --correct`;
      problems.add(rowOf(fund, nav_date), 'nav', message);
    }
    const fixed = catalog.fixedDays.get(nav_date)?.get(productId)?.nav ?? nav;
    if (fixed !== nav)
      warn(
        `${productId} was fixed at ${fixed} for ${nav_date}, and orders that are still pending will get that NAV too. Once they are confirmed, import this file again with --correct for their adjustments.`,
      );
    const action = actionOn(productOf(catalog, productId), nav_date);
    if (!action || !isRecorded(action) || action.terms.nav === nav) continue;
    const consequence =
      action.kind === 'dividend'
        ? 'Holdings that still wait for it will reinvest at that NAV too. Once they have, import this file again with --correct for their adjustments.'
        : 'Its shares follow from the ratio, and need no adjustment.';
    warn(
      `The ${action.kind} of ${productId} on ${nav_date} keeps the NAV of ${action.terms.nav}. ${consequence}`,
    );
  }
}

/** Vendors put a money fund's income in the column that has the NAV of any other fund. */
function fitsMoneyFund(fund: Fund, { added, corrected }: NavChanges, checking: Checking): boolean {
  const { services, catalog, options, problems } = checking;
  const product = productOf(catalog, fund.productId);
  const accrues = accruesIncome(product);
  const isMoney = termsAt(product, liveMoment(services.core.now())).product_type === 'money';
  if (!accrues && (!isMoney || options.force)) return true;
  const odd = [...added, ...corrected].find(({ nav }) => (accrues ? nav !== PAR : !MONEY_NAVS.includes(nav)));
  if (!odd) return true;
  const remedy = 'If it is the income for 10,000 shares, import the file as income';
  const message = accrues
    ? `${odd.nav} is not 1, the only NAV of a fund that accrues income. ${remedy}`
    : `${odd.nav} is not 1 or 100, as a money fund's NAV is. ${remedy}. If it is the NAV, use --force`;
  problems.add(rowOf(fund, odd.nav_date), 'nav', message);
  return false;
}

/**
 * Vendors leave `accum_div` empty until a fund's first dividend. Where nothing else would show that one against the
 * next file, the empty cell is kept as 0.
 */
function withNothingPaidYet(rows: Fund['rows'], stored: readonly PublishedNav[]): Fund['rows'] {
  const hasFigure = (nav: PublishedNav): boolean =>
    (nav.dividends_to_date ?? nav.cumulative_nav) !== undefined;
  if (rows.some(hasFigure) || stored.some(hasFigure)) return rows;
  return rows.map((row) => ({ ...row, dividends_to_date: '0' })) as Fund['rows'];
}
