import { dateOf, laterOf, type IsoDate } from '../../domain/dates.js';
import { postingsOf, type AccountDecision } from '../../domain/kinds/registry.js';
import { PositionsAsOf } from '../../domain/views/as-of.js';
import { sizeOf, type Detail, type SavedPositions } from '../../domain/views/saved-positions.js';

const END_OF_TIME = '9999-12-31';

/** A place in an account's stream from which a dated view can start, and at which it can stop. */
export interface Bookmark {
  /** Of the last event before it. */
  readonly revision: number;
  /** The earliest date of anything since the bookmark before. A view of an earlier day needs none of that. */
  readonly earliest: IsoDate;
  /** The latest date of anything before it. A view of that day or a later one can start here. */
  readonly latest: IsoDate;
  /** The next bookmark follows the first decision that reaches this revision. */
  readonly nextAt: number;
}

/** What an account's bookmarks were made with. */
export interface BookmarkTerms {
  readonly detail: Detail;
  /** The fewest events between two of them. */
  readonly spacing: number;
  /** The account's funds that accrue income. */
  readonly accruing: readonly string[];
}

/** The days on which a decision was made and from which its postings count or earn, the earliest first. */
export function datesOf(decision: AccountDecision): IsoDate[] {
  const dates = [dateOf(Date.parse(decision.at))];
  for (const { date, timing } of postingsOf(decision))
    for (const day of [date, timing?.earnsAfter, timing?.orderedOn])
      if (day && !dates.includes(day)) dates.push(day);
  return dates.sort();
}

/** Takes an account's decisions in order. Where it puts bookmarks depends on nothing but those and its terms. */
export class BookmarkMaker {
  readonly #positions: PositionsAsOf;
  #earliest = END_OF_TIME;
  #latest: IsoDate;
  #nextAt: number;

  constructor(
    private readonly terms: BookmarkTerms,
    from?: { readonly bookmark: Bookmark; readonly saved: SavedPositions },
  ) {
    this.#positions = new PositionsAsOf(END_OF_TIME, new Set(terms.accruing), terms.detail, from?.saved);
    this.#latest = from?.bookmark.latest ?? '';
    this.#nextAt = from?.bookmark.nextAt ?? terms.spacing;
  }

  /** `revision` is that of the decision's last event. Gives the bookmark that follows it, if one does. */
  add(
    decision: AccountDecision,
    revision: number,
  ): { bookmark: Bookmark; saved: SavedPositions } | undefined {
    this.#positions.add(decision);
    for (const date of datesOf(decision)) {
      if (date < this.#earliest) this.#earliest = date;
      this.#latest = laterOf(this.#latest, date);
    }
    if (revision < this.#nextAt) return undefined;
    const saved = this.#positions.save(this.#latest);
    // The more there is to save, the less often it is saved, so bookmarks never take more room than their events.
    this.#nextAt = revision + Math.max(this.terms.spacing, sizeOf(saved));
    const bookmark = { revision, earliest: this.#earliest, latest: this.#latest, nextAt: this.#nextAt };
    this.#earliest = END_OF_TIME;
    return { bookmark, saved };
  }
}
