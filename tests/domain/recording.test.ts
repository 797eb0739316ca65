import { test } from 'uvu';
import { recordingEvents } from '../../src/domain/catalog/actions.js';
import { at, BOND, customer, declared, dividendOf, give, given, redeem, trade } from './spec/index.js';

test("once an action is recorded, no trade gets a NAV from before it, though the ex-date's was never published", () => {
  const dividend = dividendOf('2026-03-03', '0.1');
  const spec = given(customer([BOND, '100', 400]), declared(dividend), at('2026-03-03T20:00:00'));
  spec.changeCatalog((catalog) => recordingEvents(catalog, BOND, dividend.ex_date, '0.9300'));
  spec
    .given(give(dividend))
    .when(trade(redeem('100')))
    .thenResult({ out_nav: '0.9300', out_nav_date: '2026-03-03' });
});

test.run();
