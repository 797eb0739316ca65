import { test } from 'uvu';
import { adjust, assertHas, BOND, customer, given, loadLots, STOCK, subscribe, trade } from './spec/index.js';

const lot = (lot_id: string, rest: object = {}) => ({
  lot_id,
  confirmed_at: '2025-01-01',
  qty: '100.00',
  cost_amount: '80.00',
  ...rest,
});
type Lot = ReturnType<typeof lot>;
const lotsFile = (...lots: Lot[]) => loadLots({ product_id: BOND, source: 'lots', lots });
const holdingsFile = (row: Lot) => loadLots({ product_id: BOND, source: 'holdings', lots: [row] });

test('opening lots add up to a holding, which is valued at the latest NAV', () => {
  const lots = [lot('A'), lot('B', { qty: '50.00', cost_amount: '20.00' })];
  // 150 × 1.03 = 154.50, on a cost of 100.00.
  const holding = {
    qty: '150.00',
    cost_amount: '100.00',
    market_value: '154.50',
    as_of: '2026-03-01',
    pnl_pct: '0.5450',
  };
  given(customer())
    .when(lotsFile(...lots))
    .then([['OpeningLotsLoaded', { product_id: BOND, source: 'lots', lots, holding }]]);
});

test('lots that are already loaded are passed over, even after their shares have gone', () => {
  const spec = given(customer(), lotsFile(lot('A')), adjust('A1', '-100'))
    .when(lotsFile(lot('A')))
    .then([])
    .when(lotsFile(lot('A'), lot('B')))
    .then([['OpeningLotsLoaded', { lots: [lot('B')] }]]);
  assertHas(spec.holding(), { qty: '100.00' });
});

test('a loaded lot cannot come again with other figures, or in another fund', () => {
  const spec = given(customer(), lotsFile(lot('A')));
  for (const change of [{ qty: '100.01' }, { cost_amount: '80.01' }, { confirmed_at: '2025-01-02' }])
    spec.when(lotsFile(lot('B'), lot('A', change))).thenRefused('STATE_CONFLICT', { lot_id: 'A' });
  spec
    .when(loadLots({ product_id: STOCK, source: 'lots', lots: [lot('A')] }))
    .thenRefused('STATE_CONFLICT', { lot_id: 'A' });
});

test('no two lots of an account share an id', () => {
  given(customer(), trade(subscribe('100')), adjust('A1', '5', { lot_id: 'DIVIDEND' }))
    .when(lotsFile(lot('A'), lot('A')))
    .thenRefused('STATE_CONFLICT', { lot_id: 'A' })
    .when(lotsFile(lot('DIVIDEND')))
    .thenRefused('STATE_CONFLICT', { lot_id: 'DIVIDEND' })
    .when(lotsFile(lot('LOT-000000000001')))
    .thenRefused('STATE_CONFLICT', { lot_id: 'LOT-000000000001' });
});

test('a trade passes over a lot id that an opening lot has', () => {
  const purchase = given(customer(), lotsFile(lot('LOT-000000000001'))).when(trade(subscribe('100')));
  assertHas(purchase.dataOf('LotCredited')[0].lot, { lot_id: 'LOT-000000000002' });
});

test('a holdings row is a whole position, so nothing else may open the same fund', () => {
  for (const [first, second] of [
    [lotsFile, holdingsFile],
    [holdingsFile, lotsFile],
    [holdingsFile, holdingsFile],
  ] as const) {
    given(customer(), first(lot('A')))
      .when(second(lot('B')))
      .thenRefused('STATE_CONFLICT', { lot_id: 'B' });
  }
});

test('opening lots need a customer and a fund', () => {
  given()
    .when(lotsFile(lot('A')))
    .thenRefused('CUSTOMER_NOT_FOUND')
    .given(customer())
    .when(loadLots({ product_id: 'NONE', source: 'lots', lots: [lot('A')] }))
    .thenRefused('PRODUCT_NOT_FOUND');
});

test.run();
