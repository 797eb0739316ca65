import { cutOffOf, isOpenOn } from '../../domain/catalog/calendar.js';
import { currentPolicy, type Catalog, type Product } from '../../domain/catalog/catalog.js';
import { HOLDER_TYPES, type ProductTerms } from '../../domain/catalog/events.js';
import { redemptionTiersAt, termsAt } from '../../domain/catalog/fund.js';
import { accruesIncome } from '../../domain/catalog/income.js';
import { liveMoment } from '../../domain/catalog/versions.js';
import { addDays, dateOf, type IsoDate } from '../../domain/dates.js';
import { CUSTOMER_RISK_LEVELS, type CustomerRiskLevel } from '../../domain/kinds/customer/events.js';
import type { Message } from '../../messages/message.js';
import { worded } from '../../messages/worded.js';
import type { Holders } from '../../stores/tables/probe-holders.js';
import type { Setup, SetupStep } from './schemas.js';
import { say } from './wording.js';

/** The exchange publishes a year's closures in the December before. */
const CALENDAR_NOTICE_DAYS = 10;
const LISTED_FUNDS = 5;

interface Listed {
  readonly product: Product;
  readonly terms: ProductTerms;
}

type Verdict = readonly [SetupStep['state'], Message];

export function fundsAt({ products }: Catalog, now: number): Listed[] {
  return Array.from(products.values(), (product) => ({ product, terms: termsAt(product, liveMoment(now)) }));
}

/** The customers' risk levels that may buy at least one fund. */
export function buyingLevels(funds: readonly Listed[]): CustomerRiskLevel[] {
  const open = funds.filter(({ terms }) => terms.can_subscribe);
  return CUSTOMER_RISK_LEVELS.filter((level) =>
    open.some(({ terms }) => terms.risk_level.charAt(1) <= level.charAt(1)),
  );
}

/** All that has to be there before an order can be placed and confirmed. */
export function setupOf(catalog: Catalog, funds: readonly Listed[], holders: Holders, now: number): Setup {
  const step = (name: SetupStep['step'], kind: SetupStep['kind'], [state, message]: Verdict): SetupStep => ({
    step: name,
    state,
    kind,
    ...worded({ message }),
  });
  const open = funds.filter(({ terms }) => terms.can_subscribe || terms.can_redeem);
  const unpriced = open.filter(({ product }) => !product.latestNav);
  const lacksOnlyIncome = unpriced.length > 0 && unpriced.every(({ product }) => accruesIncome(product));
  const steps = [
    step('calendar', 'calendar', ofCalendar(catalog, open, now)),
    step('products', 'products', ofProducts(funds, open)),
    step('fees', 'fees', ofFees(funds, now)),
    step('navs', lacksOnlyIncome ? 'income' : 'navs', ofNavs(funds, open, unpriced)),
    step('distributors', 'distributors', ofDistributors(catalog)),
    step('customers', 'customers', known(holders.exist, say.customers(), ['missing', say.noCustomers()])),
    step('assessments', 'customers', ofAssessments(catalog, funds, holders)),
    step('holdings', 'holdings', known(holders.haveHadShares, say.shares(), ['optional', say.noShares()])),
  ];
  return { ready: steps.every(({ state }) => state !== 'missing'), steps };
}

/** An order needs its trade date, and the trading days until it is confirmed. */
function ofCalendar(catalog: Catalog, open: readonly Listed[], now: number): Verdict {
  const usual = currentPolicy(catalog).CONVERT_CONFIRM_OFFSET_DAYS;
  const lags = new Set(open.length > 0 ? open.map(({ terms }) => terms.confirm_days ?? usual) : [usual]);
  const today = dateOf(now);
  const lastWatched = addDays(today, CALENDAR_NOTICE_DAYS);
  let date: IsoDate = now < cutOffOf(today) ? today : addDays(today, 1);
  for (let covered = 0; covered <= Math.max(...lags) || date <= lastWatched; date = addDays(date, 1)) {
    const isOpen = isOpenOn(catalog, date);
    if (isOpen === undefined)
      return covered > Math.min(...lags)
        ? ['partial', say.calendarEnds({ date })]
        : ['missing', say.noCalendar({ date })];
    if (isOpen) covered++;
  }
  return ['done', say.calendar()];
}

function ofProducts(funds: readonly Listed[], open: readonly Listed[]): Verdict {
  if (open.length > 0) return ['done', say.funds({ count: funds.length })];
  return ['missing', funds.length > 0 ? say.allClosed() : say.noFunds()];
}

function ofFees(funds: readonly Listed[], now: number): Verdict {
  if (funds.length === 0) return ['missing', say.feesNeeded()];
  const redeemable = funds.filter(({ terms }) => terms.can_redeem);
  const lacking = redeemable.filter(({ product }) =>
    HOLDER_TYPES.some((type) => redemptionTiersAt(product, liveMoment(now), type).length === 0),
  );
  if (lacking.length === 0) return ['done', say.fees()];
  return [lacking.length < redeemable.length ? 'partial' : 'missing', say.noFees({ funds: named(lacking) })];
}

function ofNavs(funds: readonly Listed[], open: readonly Listed[], unpriced: readonly Listed[]): Verdict {
  if (funds.length === 0) return ['missing', say.navsNeeded()];
  if (unpriced.length === 0) return ['done', say.navs()];
  return [unpriced.length < open.length ? 'partial' : 'missing', say.noNavs({ funds: named(unpriced) })];
}

function ofDistributors({ distributors }: Catalog): Verdict {
  const count = distributors.size - 1;
  return count > 0 ? ['done', say.distributors({ count })] : ['optional', say.onlyDirect()];
}

function ofAssessments({ distributors }: Catalog, funds: readonly Listed[], holders: Holders): Verdict {
  const [level] = buyingLevels(funds);
  if (!level && funds.length > 0) return ['optional', say.nothingToBuy()];
  const isAssessedElsewhere = [...distributors.values()].some(
    (each) => each.active && each.assesses_customers,
  );
  const lacking = level && holders.exist ? say.noAssessments({ level }) : say.assessmentsNeeded();
  const otherwise: Verdict = isAssessedElsewhere
    ? ['optional', say.assessedElsewhere()]
    : ['missing', lacking];
  return known(holders.areAssessed, say.assessments(), otherwise);
}

function known(fact: boolean | undefined, done: Message, otherwise: Verdict): Verdict {
  if (fact === undefined) return ['unknown', say.unknown()];
  return fact ? ['done', done] : otherwise;
}

function named(some: readonly Listed[]): Message {
  const funds = some
    .slice(0, LISTED_FUNDS)
    .map(({ product, terms }) => say.fund({ name: terms.name, product_id: product.id }));
  const count = some.length - funds.length;
  return count > 0 ? say.moreFunds({ funds, count }) : say.someFunds({ funds });
}
