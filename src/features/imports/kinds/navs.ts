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
import { about, note } from '../guide-wording.js';
import { defineKind, type Checking } from '../kind.js';
import { fundNameOf } from '../named-funds.js';
import { impactOf } from '../nav-corrections.js';
import { fundWeight, NavPlan, rowOf } from '../nav-plan.js';
import { checkSteps } from '../nav-steps.js';
import { overwritesIn } from '../overwrites.js';
import type { Overwrite } from '../schemas.js';
import {
  advisoryNumberCell,
  dateCell,
  navCell,
  optional,
  remarkCell,
  required,
  type RowOf,
} from '../sheet/index.js';
import { navs as say, say as ofImport } from '../wording.js';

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
  guide: {
    about: about.navs(),
    conditional: { product_id: note.unlessFundIsNamed() },
    variants: {
      distribution: note.onlyChecked(),
      dividends_to_date: note.onlyChecked(),
      cumulative_nav: note.onlyChecked(),
    },
  },
  unused: [
    ...NAV_LIST_COLUMNS,
    ...['ann_date', 'adj_nav', 'net_asset', 'total_netasset', 'update_flag'],
    ...['OBJECT_ID', 'F_NAV_ADJFACTOR', 'F_NAV_ADJUSTED', 'CRNCY_CODE', 'OPDATE', 'OPMODE'],
  ],
  options: ['product'],
  async check(rows, checking) {
    const { services, options, problems, overwrites, onProgress } = checking;
    const funds = await fundsIn(rows, checking);
    const plan = new NavPlan(checking, 'nav_date');
    let [changed, checked] = [0, 0];
    const checkFund = async (fund: Fund): Promise<Overwrite[]> => {
      const today = dateOf(services.core.now());
      fund.rows = inDateOrder(fund.rows, 'nav_date', problems);
      for (const { row, nav_date } of fund.rows)
        if (nav_date > today) problems.add(row, 'nav_date', ofImport.future({ date: nav_date }));
      const [first, last = first] = [fund.rows[0], fund.rows.at(-1)];
      const { stored, changes } = await services.core.inspectNavs(fund.productId, (history) => ({
        stored: navsAround(history, first.nav_date, last.nav_date),
        changes: navChanges(history, fund.rows),
      }));
      checkCorrections(fund, changes, checking);
      if (fitsMoneyFund(fund, changes, checking)) await checkSteps(fund, stored, changes, checking);
      if (checking.headings.has('dividends_to_date')) fund.rows = withNothingPaidYet(fund.rows, stored);
      changed += plan.add(fund, changes).length;
      onProgress(++checked, funds.length, 'checking');
      return overwritesOf(fund, changes, checking);
    };
    await services.core.pace(funds, checkFund, {
      weightOf: fundWeight,
      onResult: (some) => overwrites.add(some),
    });
    return {
      changed,
      store: () => plan.store(),
      impact: () => impactOf(checking, options.correct ? funds : []),
    };
  },
});

function overwritesOf(
  { productId }: Fund,
  { corrected }: NavChanges,
  { catalog, services }: Checking,
): Overwrite[] {
  const fund = { product_id: productId, name: fundNameOf(catalog, productId, services.core.now()) };
  return corrected.flatMap(({ nav_date, nav, previous_nav }) =>
    overwritesIn({ ...fund, date: nav_date }, { nav: previous_nav }, { nav }),
  );
}

function checkCorrections(fund: Fund, { corrected }: NavChanges, checking: Checking): void {
  const { catalog, options, problems, warnings } = checking;
  const { productId } = fund;
  for (const { nav_date, nav, previous_nav } of corrected) {
    if (!options.correct) {
      const message = say.differs({ nav, recorded: previous_nav, date: nav_date });
      problems.add(rowOf(fund, nav_date), 'nav', message);
    }
    const fixed = catalog.fixedDays.get(nav_date)?.get(productId)?.nav ?? nav;
    const day = { product_id: productId, date: nav_date };
    if (fixed !== nav) warnings.ofFile(say.fixed({ ...day, nav: fixed }));
    const action = actionOn(productOf(catalog, productId), nav_date);
    if (!action || !isRecorded(action) || action.terms.nav === nav) continue;
    const keepsNav = action.kind === 'dividend' ? say.dividendKeepsNav : say.splitKeepsNav;
    warnings.ofFile(keepsNav({ ...day, nav: action.terms.nav }));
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
  const message = (accrues ? say.notPar : say.notMoneyNav)({ nav: odd.nav });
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
