import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { withExample } from './support.js';

/** With ids of the greatest length, a day of so many is more than the 1 MiB of one append. */
const FUNDS = 7500;

test('a day of more funds than one append can fix is confirmed', () =>
  withExample(async (ledger) => {
    const ids = Array.from({ length: FUNDS }, (_, n) => String(n).padStart(32, 'F'));
    const terms = {
      name: 'A fund',
      product_type: 'bond',
      risk_level: 'R2',
      fund_company: 'A',
      ta_code: 'TA',
      subscribe_fee_rate: 0,
    };
    await ledger.importFile({
      kind: 'products',
      content: ids.map((product_id) => ({ product_id, ...terms })),
    });
    ledger.clock.set('2026-03-02T20:00:00');
    await ledger.importFile({
      kind: 'navs',
      content: ids.map((product_id) => ({ product_id, nav_date: '2026-03-02', nav: 1 })),
    });
    await ledger.confirm({ date: '2026-03-02' });
    const fixings = (await ledger.logged()).filter(({ type }) => type === 'DealingDayFixed');
    assert.ok(fixings.map(({ data }) => data).join().length > 1024 * 1024);
    assert.is((await ledger.parts.core.catalog()).fixedDays.get('2026-03-02')?.size, FUNDS);
  }));

test.run();
