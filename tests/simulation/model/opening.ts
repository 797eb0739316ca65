import { units } from './arithmetic.js';
import { timeOn } from './calendar.js';
import { credit } from './lots.js';
import type { Account } from './state.js';
import { CUSTOMERS, FIRST_DAY, FUNDS } from './terms.js';

export function openingAccount(customer: string): Account {
  const { rating, holderType, lots } = CUSTOMERS[customer]!;
  let account: Account = {
    rating,
    holderType,
    decidedAt: timeOn(FIRST_DAY, 9),
    dealtAt: -Infinity,
    lots: [],
    movements: [],
    costs: {},
    groups: new Map(),
    freezes: [],
    adjustmentIds: [],
  };
  for (const [index, [fund, distributor, shares, daysHeld]] of lots.entries()) {
    const [qty, day] = [units(shares), FIRST_DAY - daysHeld];
    const arrival = { id: `L${index + 1}`, qty, cost: qty, day, confirmedOn: day, terms: FUNDS[fund].terms };
    account = credit(account, { fund, distributor }, arrival);
  }
  return account;
}
