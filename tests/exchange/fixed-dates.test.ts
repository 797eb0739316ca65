import { test } from 'uvu';
import * as assert from 'uvu/assert';
import type { Catalog } from '../../src/domain/catalog/catalog.js';
import { addDays } from '../../src/domain/dates.js';
import { LongMap } from '../../src/domain/long-map.js';
import { fixedDates } from '../../src/features/exchange/outgoing/fixed-dates.js';

function catalogFixedOn(dates: string[]): Catalog {
  const fixedDays = new LongMap<object>();
  fixedDays.recent = new Map(dates.map((date) => [date, {}]));
  const products = new Map([['FUND', { fixedThrough: dates[0] ?? '' }]]);
  return { products, fixedDays } as unknown as Catalog;
}

test('every fixed day comes once, newest first, whatever the gap before it', () => {
  assert.equal([...fixedDates(catalogFixedOn([]))], []);
  for (let gap = 1; gap < 45; gap++) {
    const dates = ['2026-03-03', '2026-03-02', addDays('2026-03-02', -gap), '2025-06-30'];
    assert.equal([...fixedDates(catalogFixedOn(dates))], dates);
  }
});

test('the recent days are found without listing the old ones', () => {
  const catalog = catalogFixedOn(['2026-02-24', '2026-02-13', '2025-06-30']);
  catalog.fixedDays.keys = () => (assert.unreachable(), []);
  const [last, beforeHoliday] = fixedDates(catalog);
  assert.equal([last, beforeHoliday], ['2026-02-24', '2026-02-13']);
});

test.run();
