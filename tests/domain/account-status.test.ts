import { test } from 'uvu';
import {
  adjust,
  BOND,
  cancel,
  chooseMethod,
  confirm,
  customer,
  dayClosed,
  given,
  order,
  redeem,
  setStatus,
  subscribe,
  trade,
  transferOut,
} from './spec/index.js';

const holder = customer([BOND, '100', 400]);

test('a frozen account cannot deal or give, its orders fail, and only a court or a death takes its shares', () => {
  const pending = order(redeem('10'));
  const spec = given(holder, pending, setStatus('frozen')).when(setStatus('frozen')).then([]);
  for (const command of [trade(redeem('1')), order(subscribe('1')), transferOut('1'), setStatus('closed')])
    spec.when(command).thenRefused('ACCOUNT_FROZEN');
  for (const reason of ['court', 'inheritance'])
    spec.when(transferOut('1', { reason })).then(['SharesTransferredOut']);
  spec
    .given(dayClosed('2026-03-02', { [BOND]: '1' }))
    .when(confirm(pending))
    .thenResult({ status: 'failed', error_code: 'ACCOUNT_FROZEN' });
  spec
    .given(setStatus('active'))
    .when(trade(redeem('98')))
    .thenResult({ status: 'completed' });
});

test('an account is closed only with no shares, orders or transfers, and then takes nothing until it is reopened', () => {
  const pending = order(subscribe('10'));
  for (const steps of [[holder], [customer(), pending], [holder, transferOut('100')]])
    given(steps).when(setStatus('closed')).thenRefused('STATE_CONFLICT');
  const spec = given(holder, pending, cancel(pending), trade(redeem('100')), setStatus('closed'));
  for (const command of [
    trade(subscribe('10')),
    order(subscribe('10')),
    adjust('A', '1'),
    chooseMethod('cash'),
  ])
    spec.when(command).thenRefused('ACCOUNT_CLOSED');
  spec
    .given(setStatus('active'))
    .when(trade(subscribe('10')))
    .thenResult({ status: 'completed' });
});

test.run();
