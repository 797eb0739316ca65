import { test } from 'uvu';
import { riskRules } from '../../src/domain/risk/rules.js';
import {
  assertHas,
  at,
  customer,
  given,
  handleAlert,
  putCustomer,
  rescreen,
  riskRulesAre,
  screenName,
  subscribe,
  trade,
  watchlist,
} from './spec/index.js';

const PURCHASE = ['SubscribeRequested', 'LotCredited', 'SubscribeCompleted'] as const;

const rulesBreak = riskRulesAre(() => {
  throw new Error('rules are broken');
});
const rulesAreMended = riskRulesAre(riskRules);

test('an alert is handled once, and the profile follows', () => {
  const spec = given(customer());
  const raise = () => spec.when(trade(subscribe('500000'))).dataOf('RiskAlertRaised')[0];
  assertHas(spec.profile(), { level: 'normal' });
  const alert = raise();
  assertHas(spec.profile(), { level: 'watch', open_alerts: 1, rules: ['RISK-001', 'RISK-002'] });
  spec
    .when(handleAlert(alert.alert_id, 'dismissed', 'a known bonus'))
    .then([['RiskAlertHandled', { alert, decision: 'dismissed', note: 'a known bonus' }]])
    .when(handleAlert(alert.alert_id, 'confirmed', 'again'))
    .thenRefused('STATE_CONFLICT')
    .when(handleAlert('ALT-X-0', 'confirmed', 'n'))
    .thenRefused('ALERT_NOT_FOUND');
  assertHas(spec.profile(), { level: 'normal', rules: [] });
  spec.given(handleAlert(raise().alert_id, 'confirmed', 'unexplained'));
  assertHas(spec.profile(), { level: 'high', open_alerts: 0, confirmed_alerts: 1 });
});

test('rules that throw do not stop a trade, and its check is made up once', () => {
  const large = trade(subscribe('500000'));
  const rules = ['RISK-001', 'RISK-002'].map((rule) => ({
    rule,
    observed: '500000.00',
    threshold: '500000.00',
  }));
  const spec = given(customer(), rulesBreak)
    .when(large)
    .then([...PURCHASE, ['RiskCheckFailed', { error: 'rules are broken' }]])
    .given(rulesAreMended);
  spec
    .when(rescreen(spec, large))
    .then([['RiskAlertRaised', { group_id: large.groupId, rules }]])
    .when(rescreen(spec, large))
    .then([]);
});

test('a check that is made up on a later day does not repeat what fires once a day', () => {
  const unchecked = trade(subscribe('300000'));
  const spec = given(customer(), trade(subscribe('300000')), rulesBreak, unchecked, rulesAreMended);
  const [alert] = spec.when(trade(subscribe('1'))).dataOf('RiskAlertRaised');
  assertHas(alert.rules[0], { rule: 'RISK-002', observed: '600001.00' });
  spec.given(at('2026-03-03T10:00:00'), trade(subscribe('1')));
  spec.when(rescreen(spec, unchecked)).then(['RiskCheckPassed']);
});

const listed = watchlist({ entry_id: 'W1', name: '张三' });
const MATCH = { rule: 'AML', observed: '1.0000', threshold: '0.8500', entry_id: 'W1', matched_name: '张三' };

test('a new name is screened in the decision that stores it', () => {
  const spec = given(listed)
    .when(putCustomer({ name: '李四' }))
    .then(['CustomerRegistered'])
    .when(putCustomer({ name: '张三' }))
    .then(['CustomerUpdated', ['RiskAlertRaised', { group_id: null, rules: [MATCH], legs: [] }]]);
  assertHas(spec.profile(), { level: 'high' });
});

test('a name that is listed later is reported once, by a scan or by a trade', () => {
  const holder = [customer(), putCustomer({ name: '张三' }), listed];
  given(holder)
    .when(screenName())
    .then([['RiskAlertRaised', { rules: [MATCH] }]])
    .when(trade(subscribe('100')))
    .then(PURCHASE);
  given(holder)
    .when(trade(subscribe('100')))
    .then([...PURCHASE, ['RiskAlertRaised', { rules: [MATCH] }]])
    .when(screenName())
    .then([]);
});

test('an entry that is no longer active matches nobody', () => {
  given(putCustomer({ name: '张三' }), listed, watchlist({ entry_id: 'W1', name: '张三', active: false }))
    .when(screenName())
    .then([]);
});

test.run();
