import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CALLER } from '../support/ledger.js';
import { withExample } from './support.js';

/** With ids of the greatest length, a day of so many is more than the 1 MiB of one append. */
const FUNDS = 7500;
/** More than an import publishes in one decision. The other funds get no history, which the run does not read. */
const IMPORTED_NAVS = 2001;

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
    const navs = ids.map((product_id) => ({ product_id, nav_date: '2026-03-02', nav: '1.0000' }));
    await ledger.importFile({ kind: 'navs', content: navs.splice(0, IMPORTED_NAVS) });
    await ledger.parts.core.changeCatalog(CALLER, () => [{ type: 'LatestNavsPublished', data: { navs } }]);
    await ledger.confirm({ date: '2026-03-02' });
    const fixings = (await ledger.logged()).filter(({ type }) => type === 'DealingDayFixed');
    assert.ok(fixings.map(({ data }) => data).join().length > 1024 * 1024);
    assert.is((await ledger.parts.core.catalog()).fixedDays.get('2026-03-02')?.size, FUNDS);
  }));

test.run();
