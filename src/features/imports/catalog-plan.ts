import { isDeepStrictEqual } from 'node:util';
import type { Catalog } from '../../domain/catalog/catalog.js';
import type { CatalogEvent } from '../../domain/catalog/events.js';
import { LedgerError } from '../../domain/errors.js';
import type { Checking, Plan } from './kind.js';
import type { Some } from '../../domain/slices.js';
import { overwritesOf } from './catalog-overwrites.js';
import { unlessRefused, type RefusableRow } from './refusals.js';
import type { Overwrite } from './schemas.js';
import { say } from './wording.js';

const MAX_DECISION_BYTES = 256 * 1024;

/** With the longest actor and trace id. */
const ENVELOPE_BYTES = 1200;

/** Rows that are stored together or not at all, such as one fund's schedule. */
export interface CatalogChange {
  readonly rows: Some<RefusableRow>;
  /** Only what differs from the catalog. It throws a `LedgerError` to refuse the rows. */
  readonly eventsFor: (catalog: Catalog, now: number) => CatalogEvent[];
  /** How many of the rows those events stand for. By default all. */
  readonly count?: (events: CatalogEvent[]) => number;
}

export function catalogPlan(changes: readonly CatalogChange[], checking: Checking): Plan {
  const { services, caller, catalog, options, problems, overwrites, onProgress } = checking;
  problems.throwIfAny();
  const decisions: (CatalogChange & { readonly replaced: Overwrite[] })[][] = [];
  const checkedAt = services.core.now();
  let changed = 0;
  let room = 0;
  for (const change of changes) {
    const events = unlessRefused(problems, change.rows, () => change.eventsFor(catalog, checkedAt));
    if (events.length === 0) continue;
    changed += change.count?.(events) ?? change.rows.length;
    const bytes = Buffer.byteLength(JSON.stringify(events)) + events.length * ENVELOPE_BYTES;
    if (bytes > MAX_DECISION_BYTES) problems.add(change.rows[0].row, null, say.tooMuchTogether());
    if (bytes > room) {
      decisions.push([]);
      room = MAX_DECISION_BYTES;
    }
    const replaced = events.flatMap((event) => overwritesOf(catalog, event, checkedAt));
    overwrites.add(replaced);
    decisions.at(-1)?.push({ ...change, replaced });
    room -= bytes;
  }
  return {
    changed,
    async store() {
      for (const [index, together] of decisions.entries()) {
        // Worked out again, since the catalog may have changed after the check.
        await services.core.changeCatalog(caller, (current, now) =>
          together.flatMap(({ eventsFor, replaced }) => {
            const events = eventsFor(current, now);
            const replacing = (): Overwrite[] => events.flatMap((event) => overwritesOf(current, event, now));
            if (options.plan !== undefined && events.length > 0 && !isDeepStrictEqual(replacing(), replaced))
              throw new LedgerError('STATE_CONFLICT', say.overtaken());
            return events;
          }),
        );
        onProgress(index + 1, decisions.length, 'storing');
      }
    },
  };
}
