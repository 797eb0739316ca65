import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { accountModel } from '../../src/ledger/write-path/models.js';
import { StateCache } from '../../src/ledger/write-path/state-cache.js';
import { Aggregate } from '../../src/ledger/write-path/aggregate.js';

test('when more accounts take turns than fit, most of the cache still gets used', () => {
  const model = { ...accountModel, bytesOf: () => 1, cacheBytes: 100 };
  const cache = new StateCache(model);
  let hits = 0;
  for (let round = 0; round < 20; round++) {
    hits = 0;
    for (let account = 0; account < 150; account++) {
      const cached = cache.take(`C${account}`);
      const cursor = cached ?? new Aggregate(model, `C${account}`);
      cursor.head = { revision: 100, hash: '' };
      cache.offer(cursor, cached !== undefined);
      if (cached) hits++;
    }
  }
  // Keeping the most recently used would give none.
  assert.ok(hits > 75, `${hits} hits`);
});

test.run();
