import { hash } from 'node:crypto';
import type { Account } from '../../../domain/account/account.js';
import { productOf } from '../../../domain/catalog/catalog.js';
import { fundAt } from '../../../domain/catalog/fund.js';
import { unlockDateOf } from '../../../domain/catalog/terms.js';
import { liveMoment } from '../../../domain/catalog/versions.js';
import { dateOf } from '../../../domain/dates.js';
import { decimal } from '../../../domain/decimal.js';
import { validationFailed } from '../../../domain/errors.js';
import { holdDaysOf, tierFor } from '../../../domain/pricing/redemption.js';
import { DIRECT } from '../../../domain/units.js';
import { accountPlan, type Step } from '../account-plan.js';
import { about } from '../guide-wording.js';
import { defineKind, type Checking } from '../kind.js';
import { atDistributor } from '../known-ids.js';
import { BALANCE_MEANINGS } from '../meanings.js';
import {
  AS_OF_ALIASES,
  BALANCE_NOTES,
  balanceColumns,
  checkNewDates,
  CONFIRMED_ALIASES,
} from '../opening-balances.js';
import { oneRowEach } from '../rows.js';
import { dateCell, optional, required, type RowOf } from '../sheet/index.js';
import { option, say } from '../wording.js';

/** What an id has room for after its prefix. */
const MAX_NAME_LENGTH = 27;

const columns = {
  ...balanceColumns,
  as_of: required(dateCell, ...AS_OF_ALIASES, '日期'),
  confirmed_at: optional(dateCell, ...CONFIRMED_ALIASES),
};

type Row = RowOf<typeof columns>;

export const holdings = defineKind({
  columns,
  guide: { about: about.holdings(), notes: BALANCE_NOTES },
  options: ['distributor', 'heldSince'],
  meanings: BALANCE_MEANINGS,
  check: (rows, checking) =>
    accountPlan(
      atDistributor(rows, checking.options.distributor, checking),
      (own) =>
        oneRowEach(own, lotIdOf, {
          problems: checking.problems,
          column: 'product_id',
          copies: 'refused',
        }).map(stepOf),
      checking,
      (row, account, now) => reviewed(row, account, now, checking),
    ),
});

function stepOf(row: Row): Step {
  const { product_id, distributor_id, qty, cost_amount, as_of, confirmed_at = as_of, unlocks_on } = row;
  const lot = { lot_id: lotIdOf(row), confirmed_at, qty, cost_amount, as_of, unlocks_on };
  return {
    rows: [row],
    command: {
      type: 'LoadOpeningLots',
      opening: { product_id, distributor_id, source: 'holdings', lots: [lot] },
    },
  };
}

/** Checks a new row, and gives one without `confirmed_at` the date from which its shares count as held. */
function reviewed(row: Row, account: Account, now: number, checking: Checking): Row {
  const { heldSince } = checking.options;
  const loaded = account.records.openingLots.get(lotIdOf(row));
  if (!loaded) checkNewDates(row, now);
  if (!loaded && !checking.options.force) checkNotLoadedAtDirect(row, account);
  if (row.confirmed_at !== undefined) return row;
  if (loaded) {
    if (heldSince !== undefined && heldSince !== loaded.confirmed_at)
      checking.warnings.ofFile(say.alreadyLoaded({ option: option.heldSince() }));
    return loaded.as_of === row.as_of || heldSince === loaded.confirmed_at
      ? { ...row, confirmed_at: loaded.confirmed_at }
      : row;
  }
  if (heldSince === undefined) {
    checkMayCountAsNew(row, account, now, checking);
    return row;
  }
  if (heldSince > row.as_of)
    throw validationFailed({
      field: 'as_of',
      message: say.beforeHeldSince({ date: heldSince, option: option.heldSince() }),
    });
  return { ...row, confirmed_at: heldSince };
}

/** A file that was first imported without its distributor would bring the same shares a second time. */
function checkNotLoadedAtDirect(row: Row, { records }: Account): void {
  const twin = records.openingLots.get(lotIdOf({ ...row, distributor_id: DIRECT }));
  if (twin?.qty !== row.qty || twin.cost_amount !== row.cost_amount) return;
  const message = say.loadedAtDirect({ qty: row.qty });
  throw validationFailed({ field: 'distributor_id', message });
}

/** Counted from `as_of`, a holder of many years would pay the fee of a new one. */
function checkMayCountAsNew(
  { product_id, as_of, unlocks_on }: Row,
  { customer }: Account,
  now: number,
  { catalog, options, warnings }: Checking,
): void {
  const today = dateOf(now);
  const product = productOf(catalog, product_id);
  const { terms, redemptionTiers } = fundAt(product, liveMoment(now), undefined, customer?.holder_type);
  const tier = tierFor(redemptionTiers, holdDaysOf({ confirmed_at: as_of }, today));
  if (tier && !decimal(tier.rate).isZero() && !options.force) {
    const percent = decimal(tier.rate).times(100).toFixed();
    const message = say.wouldPayAsNew({ date: as_of, percent, option: option.heldSince() });
    throw validationFailed({ field: 'confirmed_at', message });
  }
  const isLocked = unlocks_on === undefined && (unlockDateOf(terms, as_of) ?? today) > today;
  if (isLocked) warnings.ofFile(say.countAsLocked({ product_id }));
  if (!tier) warnings.ofFile(say.countAsNew({ product_id }));
}

/** The same on every import, and different for each of a customer's holdings. */
function lotIdOf({ product_id, distributor_id = DIRECT }: Row): string {
  const digest = (text: string): string => hash('sha256', text).slice(0, MAX_NAME_LENGTH);
  if (distributor_id === DIRECT)
    return `OPEN-${product_id.length <= MAX_NAME_LENGTH ? product_id : digest(product_id)}`;
  const name = `${product_id}.${distributor_id}`;
  const isClear = name.length <= MAX_NAME_LENGTH && !distributor_id.includes('.');
  return `OPEN.${isClear ? name : digest(`${product_id} ${distributor_id}`)}`;
}
