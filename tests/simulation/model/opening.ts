import { units } from './arithmetic.js';
import { timeOn } from './calendar.js';
import { credit, timingOn } from './lots.js';
import { unlockDayOf } from './market.js';
import type { Account } from './state.js';
import { CUSTOMERS, FIRST_DAY, FUNDS } from './terms.js';

export function openingAccount(customer: string): Account {
  const { rating, holderType, lots } = CUSTOMERS[customer]!;
  let account: Account = {
    customer,
    status: 'active',
    today: FIRST_DAY,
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
    methods: [],
    given: [],
    settlements: [],
    debited: [],
    received: [],
  };
  for (const [index, [fund, distributor, shares, daysHeld]] of lots.entries()) {
    const [qty, day] = [units(shares), FIRST_DAY - daysHeld];
    const unlocksOn = unlockDayOf(FUNDS[fund].terms, day);
    // It is a balance as of the day before it was loaded.
    const timing = timingOn(FIRST_DAY - 1);
    const arrival = { id: `L${index + 1}`, qty, cost: qty, day, confirmedOn: day, unlocksOn, timing };
    account = credit(account, { fund, distributor }, arrival);
  }
  return account;
}
