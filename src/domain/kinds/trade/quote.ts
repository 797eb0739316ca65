import { z } from 'zod';
import type { Account } from '../../account/account.js';
import { checkNoActionDue } from '../../account/actions-due.js';
import type { Context } from '../../account/context.js';
import { addTradingDays } from '../../catalog/calendar.js';
import type { CatalogView } from '../../catalog/catalog.js';
import { addDays, daysBetween, type IsoDate } from '../../dates.js';
import { moneyText } from '../../decimal.js';
import { isLedgerError } from '../../errors.js';
import { daysToCheaperTier, savingIfHeld } from '../../pricing/fee-drop.js';
import { blockedError } from '../../risk/suitability.js';
import { sectionSchema, sectionView } from '../../sheet/view.js';
import { heldUntil, type Deal } from './deal.js';
import type { Debit } from './events.js';
import { tradeIn, type Trade } from './group.js';
import { dealFor, requestedEvent, unsuitabilityIn } from './place.js';
import { quoteHashOf } from './quote-hash.js';
import type { Dealing, TradeRequest } from './requests.js';
import { fieldsOf, FIGURES, type Readable } from './result.js';
import { settle } from './settle.js';
import { tradeSheet } from './sheet.js';

/** A quote has no pages. */
const MAX_SHEET_SECTIONS = 100;

const quoted = {
  status: z.literal('quoted'),
  /** True for an order, whose NAVs are not known yet. */
  estimated: z.boolean(),
  /** The redemption fee saved by dealing `wait_days` later, on `date`, when the first lot gets cheaper. */
  next_fee_tier: z.object({ wait_days: z.int(), date: z.string(), saving: z.string() }).nullable(),
  quote_hash: z.string().describe('Send it with the trade, to have it made only as quoted.'),
  sheet: z
    .array(sectionSchema)
    .optional()
    .describe('The worked sheet, if it was asked for and has at most 100 sections, or about 1,000 lots.'),
};

/** A quote stores nothing, so it has no ids. */
export const quoteSchema = z.union([
  FIGURES.convert.extend(quoted),
  FIGURES.subscribe.extend(quoted),
  FIGURES.redeem.extend(quoted),
]);

export type Quote = Readable<z.output<typeof quoteSchema>>;

/** The figures, or the refusal, that the trade would get now. */
export function quoteTrade(
  account: Account,
  request: TradeRequest,
  dealing: Dealing,
  context: Context,
  withSheet = false,
): Quote {
  const deal = dealFor(account, request, dealing, context);
  // The latest NAV may be in new shares, and the holding still in old ones.
  if (deal.from?.nav)
    checkNoActionDue(account, context.catalog, deal.from.id, deal.from.nav.nav_date, [
      request.distributor_id,
    ]);
  const { events, debits } = settle(account, deal, context);
  const unsuitability = unsuitabilityIn(account, deal, context);
  if (unsuitability) throw blockedError(unsuitability);
  const group = [requestedEvent(deal, context), ...events];
  const trade = tradeIn(group) as Trade;
  const sections = withSheet ? tradeSheet(group).sections : undefined;
  return {
    ...fieldsOf(trade),
    status: 'quoted',
    estimated: dealing === 'order',
    next_fee_tier: nextFeeTier(deal, debits[0], context.catalog),
    quote_hash: quoteHashOf(trade),
    ...(sections && sections.length <= MAX_SHEET_SECTIONS && { sheet: sections.map(sectionView) }),
  } as Quote;
}

function nextFeeTier(deal: Deal, out: Debit | undefined, catalog: CatalogView): Quote['next_fee_tier'] {
  if (!out || !deal.from) return null;
  const tiers = deal.from.redemptionTiers;
  const days = daysToCheaperTier(out.lots, tiers, heldUntil(deal));
  if (days === Infinity) return null;
  const { date, until } = dealingLater(deal, days, catalog);
  const saving = savingIfHeld(out.lots, tiers, out.nav, until);
  return saving.gt(0)
    ? { wait_days: daysBetween(deal.tradeDate, date), date, saving: moneyText(saving) }
    : null;
}

/** The first trade date on which lots count as held for that many more days, and the day that they are held until. */
function dealingLater(deal: Deal, days: number, catalog: CatalogView): { date: IsoDate; until: IsoDate } {
  const byNaturalDays = { date: addDays(deal.tradeDate, days), until: addDays(heldUntil(deal), days) };
  if (deal.dealing === 'immediate') return byNaturalDays;
  try {
    let [date, until] = [deal.tradeDate, heldUntil(deal)];
    while (until < byNaturalDays.until)
      [date, until] = [addTradingDays(catalog, date, 1), addTradingDays(catalog, until, 1)];
    return { date, until };
  } catch (error) {
    if (isLedgerError(error, 'CALENDAR_NOT_COVERED')) return byNaturalDays;
    throw error;
  }
}
