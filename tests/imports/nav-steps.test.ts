import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { BOND } from '../support/seed.js';
import { assertRefused, withExample } from './support.js';

// The fund has holders, and a NAV of 1.0300 for 2026-03-01.
const product = BOND;

const DAILY_FILES = [
  ['nav_date,nav,accum_nav', '1.03,1.23', '0.98,1.23'],
  ['nav_date,nav,accum_div', '1.03,0.2', '0.98,0.25'],
  ['nav_date,nav,accum_div', '1.03,', '0.98,0.05'],
];
for (const [header, first, second] of DAILY_FILES) {
  test(`a dividend shows between daily files: ${header} of ${first}`, () =>
    withExample(async (ledger) => {
      ledger.clock.set('2026-03-04T20:00:00');
      await ledger.load('navs', `${header}\n2026-03-02,${first}`, { product });
      await ledger.load('navs', 'nav_date,nav\n2026-03-03,1.03', { product });
      const exDay = `${header}\n2026-03-04,${second}`;
      await assertRefused(ledger, [['navs', exDay, `"${BOND},2026-03-04,0.0500"`, { product }]]);
      await ledger.load('dividends', 'ex_date,per_share\n2026-03-04,0.05', { product });
      assert.equal((await ledger.load('navs', exDay, { product })).warnings, []);
      assert.ok((await ledger.verify()).ok);
    }));
}

test('the first figure after NAVs that were stored without one is no step', () =>
  withExample(async (ledger) => {
    const { changed, warnings } = await ledger.load(
      'navs',
      'end_date,unit_nav,accum_div\n20260302,1.03,0.8',
      { product },
    );
    assert.equal([changed, warnings], [1, []]);
  }));

test('every new NAV is held to its neighbours, stored or not', () =>
  withExample(async (ledger) => {
    ledger.clock.set('2026-03-05T20:00:00');
    const file = (...rows: string[]) => ['nav_date,nav', ...rows].join('\n');
    await assertRefused(ledger, [
      [
        'navs',
        file('2026-03-02,10.3', '2026-03-03,10.4'),
        'row 2, column nav: 10.3000 is more than 25% from the 1.0300',
        { product },
      ],
      [
        'navs',
        file('2026-03-02,1.03', '2026-03-03,0.13', '2026-03-04,1.03'),
        'row 3, column nav',
        { product },
      ],
      ['navs', file('2026-02-27,10.3'), 'from the 1.0300 of 2026-03-01', { product }],
    ]);
  }));

test("a fund's earlier history is stored, with a warning of its steps and jumps", () =>
  withExample(async (ledger) => {
    const text =
      '净值日期,单位净值,累计净值\n2020-06-01,2,2\n2020-06-02,1.2,2\n2020-06-03,1.21,2.01\n2020-06-04,1.8,';
    const { changed, warnings } = await ledger.load('navs', text, { product });
    assert.is(changed, 4);
    assert.match(warnings[0]!, 'a dividend of 0.8000 on 2020-06-02.');
    assert.match(warnings[1]!, 'more than 25% on 2020-06-04.');
  }));

test.run();
