import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { emptyCatalog } from '../../src/domain/catalog/catalog.js';
import { evolveCatalog } from '../../src/domain/catalog/fold.js';
import type { CatalogEvent } from '../../src/domain/catalog/events.js';
import { CatalogTimeline } from '../../src/domain/catalog/timeline.js';
import type { Decision } from '../../src/domain/decision.js';
import { watchlistMatches } from '../../src/domain/risk/watchlist.js';
import { UndoLog } from '../../src/domain/undo-log.js';

// The mixed name meets 张三丰 through pinyin, which is tried only while the list has a Latin name.
const NAMES = ['张三丰', '章三丰', 'Zhang Sanfeng', 'zhangsanfeng丰', 'Ivan Petrov', 'Ivan Petrow'];

const name = fc.constantFrom(...NAMES);
const entry = fc.record({
  entry_id: fc.constantFrom('W1', 'W10', 'W2'),
  name,
  aliases: fc.array(name, { maxLength: 1 }),
  list: fc.constant(null),
  active: fc.boolean(),
});

test('every past state of the watch list matches as the list itself did then, and holds no copy of it', () => {
  const changes = fc.array(fc.array(entry, { minLength: 1, maxLength: 3 }), { maxLength: 12 });
  const property = fc.property(changes, (updates) => {
    const [timeline, live] = [new CatalogTimeline(), emptyCatalog()];
    const expected = updates.map((entries, revision) => {
      const decision = { revision, events: [{ type: 'WatchlistUpdated', data: { entries } }] };
      timeline.add(decision as Decision<CatalogEvent>);
      evolveCatalog(live, decision as Decision<CatalogEvent>, UndoLog.NONE);
      return NAMES.map((each) => watchlistMatches(each, live));
    });
    expected.forEach((matches, revision) => {
      const past = timeline.at(revision);
      assert.equal(
        [NAMES.map((each) => watchlistMatches(each, past)), typeof past.watchlist],
        [matches, 'function'],
      );
    });
  });
  fc.assert(property, { numRuns: 60, seed: 1 });
});

test.run();
