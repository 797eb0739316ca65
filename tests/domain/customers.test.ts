import { test } from 'uvu';
import { etagOf } from '../../src/domain/kinds/customer/etag.js';
import { customer, given, putCustomer, subscribe, trade } from './spec/index.js';

const RATED = { risk_level: 'C5', risk_expires_at: '2027-01-01', assessed_at: '2026-01-01' } as const;
const UNRATED = { risk_level: null, risk_expires_at: null, assessed_at: null };

test('an account opens with a name, and a change keeps the fields that it leaves out', () => {
  given()
    .when(putCustomer(RATED))
    .thenRefused('VALIDATION_FAILED')
    .when(putCustomer({ name: 'A' }))
    .then([['CustomerRegistered', { name: 'A', ...UNRATED }]])
    .when(putCustomer(RATED))
    .then([['CustomerUpdated', { name: 'A', ...RATED }]])
    .when(putCustomer({ name: 'B' }))
    .then([['CustomerUpdated', { name: 'B', ...RATED }]])
    .when(putCustomer({ name: 'B', ...RATED }))
    .then([]);
});

test('an assessment dated before the stored one is passed over', () => {
  const stored = { risk_level: 'C2', risk_expires_at: '2027-01-01', assessed_at: '2026-01-01' } as const;
  const older = { risk_level: 'C5', risk_expires_at: '2028-01-01', assessed_at: '2025-12-31' } as const;
  given(putCustomer({ name: 'A', ...stored }))
    .when(putCustomer({ name: 'Renamed', ...older }))
    .then([['CustomerUpdated', { name: 'Renamed', ...stored }]]);
});

test('an old assessment cannot replace a newer one, and none is dated in the future', () => {
  given(putCustomer({ name: 'A', ...RATED }))
    .when(putCustomer({ risk_level: 'C1', risk_expires_at: '2027-03-01' }))
    .then([['CustomerUpdated', { risk_level: 'C1', assessed_at: '2026-03-02' }]])
    .when(putCustomer(RATED))
    .then([])
    .when(putCustomer({ ...RATED, assessed_at: '2062-01-01' }))
    .thenRefused('VALIDATION_FAILED');
});

test('a change can require that the account is new', () => {
  given()
    .when(putCustomer({ name: 'A' }, { ifMatch: '*' }))
    .thenRefused('PRECONDITION_FAILED')
    .when(putCustomer({ name: 'A' }, { ifNoneMatch: '*' }))
    .then(['CustomerRegistered'])
    .when(putCustomer({ name: 'B' }, { ifNoneMatch: '*' }))
    .thenRefused('PRECONDITION_FAILED');
});

test('a change can require that the customer is as it was read, which a trade does not disturb', () => {
  const spec = given(customer());
  const [read] = spec.when(putCustomer({ name: 'A' })).dataOf('CustomerUpdated');
  const asRead = { ifMatch: etagOf(read) };
  spec
    .given(trade(subscribe('100')))
    .when(putCustomer({ name: 'B' }, asRead))
    .then(['CustomerUpdated'])
    .when(putCustomer({ name: 'C' }, asRead))
    .thenRefused('PRECONDITION_FAILED');
});

test.run();
