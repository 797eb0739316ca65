/** The version of the rules that new decisions follow and record. A decision that names none followed version 1. */
export const RULES_VERSION = 2;

/** Each change of a rule, with the version that made it. Only an audit of an earlier decision uses the old form. */
const CHANGED_IN = {
  /** A change of the catalog brings earlier ones back from a time that its own clock has not reached. */
  catalogCorrectsClocks: 2,
  /** An order is accepted on every undated change that is known, whatever time that change bears. */
  ordersSeeEveryUndatedChange: 2,
  /** A watch-list entry is reported again when the customer's name, or the listed name that it matches, is another. */
  newNamesAreReportedAgain: 2,
  /** A decision is judged by its version's risk rules alone. Version 1 had two sets, and names neither. */
  riskRulesAreExact: 2,
  /** A Chinese name is also screened in its simplified characters. */
  traditionalMeetsSimplified: 2,
  /** The shares that an order cannot use yet may be the frozen ones, and are not held back twice. */
  frozenSharesMayBeTheNewest: 2,
  /** Only an immediate trade is refused for its number of lots, and only a purchase for its holding's. */
  ordersTakeAnyNumberOfLots: 2,
  /** What a large redemption leaves of a redemption goes on to the next day. It used to lapse. */
  restIsDeferred: 2,
  /** A day that is closed at short notice is closed for the orders of fixed days too, and no order expires of it. */
  lateClosuresMoveDates: 2,
  /** An account remembers the totals of past days, which a late order may still join. */
  pastDaysAreKept: 2,
} as const;

export function follows(rulesVersion: number, change: keyof typeof CHANGED_IN): boolean {
  return rulesVersion >= CHANGED_IN[change];
}
