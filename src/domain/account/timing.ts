import { addDays, laterOf, type IsoDate } from '../dates.js';
import { atLeastZero, fromCents, unitsOf, ZERO, type Decimal } from '../decimal.js';
import type { UndoLog } from '../undo-log.js';
import type { LotId } from '../units.js';
import type { Position } from './account.js';
import { timingOn, type Posting } from './postings.js';
import type { Change, PositionState, Timing } from './state.js';

// A holding remembers when its movements count, so that its entitlement and its income follow from them. Nothing is
// stored for each day.

/** An order has begun to earn this long after its trade date, whatever the holiday. */
export const LONGEST_CLOSURE_DAYS = 30;

export function recordTiming(position: PositionState, posting: Posting, undo: UndoLog): void {
  const { kind, lot, date, qty, payment } = posting;
  if (kind === 'redating') return;
  const { changes, origins } = position;
  let timing = posting.timing ?? timingOn(date);
  if (!lot) {
    // A carry's payment is in `carried`. Only a trade's has a leg.
    if (kind === 'income' && posting.leg && payment)
      changes.push({ timing, shares: 0n, incomePaid: unitsOf(payment.cash) }, undo);
    else if (qty !== '0.00') changes.push({ timing, shares: unitsOf(qty), incomePaid: 0n }, undo);
    return;
  }
  if (position.countsFrom === undefined || timing.countsOn < position.countsFrom)
    undo.assign(position, 'countsFrom', timing.countsOn);
  // A purchase always makes a new lot, which spares it a search of all the others.
  const origin = kind === 'convert_in' || kind === 'subscribe' ? undefined : origins.get(lot.lot_id);
  if (origin && qty.startsWith('-')) timing = notBefore(origin, timing, date);
  const last = changes.last();
  if (last && last.incomePaid === 0n && isSame(last.timing, timing)) {
    timing = last.timing;
    changes.replaceLast({ timing, shares: last.shares + unitsOf(qty), incomePaid: 0n }, undo);
  } else changes.push({ timing, shares: unitsOf(qty), incomePaid: 0n }, undo);
  if (lot.remain_qty === '0.00') origins.delete(lot.lot_id, undo);
  else if (!origin) origins.set(lot.lot_id, timing, undo);
}

/** Those that count or earn from a date or later. The older ones need not be in memory. */
export function changesSince({ changes }: Position, date: IsoDate): Change[] {
  return [...changes.from({ timing: { countsOn: date, earnsAfter: '' } })];
}

/** The shares after all trades priced before the ex-date, and all other movements dated before it. */
export function entitledQty(position: Position, exDate: IsoDate): Decimal {
  const { holding, countsFrom } = position;
  if (countsFrom === undefined || countsFrom >= exDate) return ZERO;
  let cents = unitsOf(holding.qty);
  for (const { timing, shares } of changesSince(position, exDate))
    if (timing.countsOn >= exDate) cents -= shares;
  return atLeastZero(fromCents(cents));
}

/** The day from which a change shows in views. An immediate trade's is later than its NAV's. */
export function dayOfChange({ countsOn, earnsAfter }: Timing): IsoDate {
  return earnsAfter || countsOn;
}

/** Whether it dealt after an ex-date at a NAV from before it, as it can until the action is declared. */
export function hasDealtAcross(position: Position, exDate: IsoDate): boolean {
  return (
    (position.countsFrom ?? '9') < exDate &&
    changesSince(position, exDate).some(
      ({ timing }) => timing.countsOn < exDate && exDate < dayOfChange(timing),
    )
  );
}

export function isEntitled({ origins }: Position, lotId: LotId, exDate: IsoDate): boolean {
  return (origins.get(lotId)?.countsOn ?? '') < exDate;
}

/** Shares cannot stop earning, or start to for somebody else, before their lot has begun to. */
export function notBefore(origin: Timing, timing: Timing, date: IsoDate): Timing {
  const earnsAfter =
    origin.earnsAfter > date ? laterOf(origin.earnsAfter, timing.earnsAfter) : timing.earnsAfter;
  const mayBeLater =
    origin.orderedOn > timing.orderedOn && origin.orderedOn >= addDays(date, -LONGEST_CLOSURE_DAYS);
  return mayBeLater || earnsAfter !== timing.earnsAfter
    ? { countsOn: timing.countsOn, earnsAfter, orderedOn: mayBeLater ? origin.orderedOn : timing.orderedOn }
    : timing;
}

function isSame(a: Timing, b: Timing): boolean {
  return a.countsOn === b.countsOn && a.earnsAfter === b.earnsAfter && a.orderedOn === b.orderedOn;
}
