import { directSql, doNothing, loadLedger, manyAccounts, newLedger, oneAccount } from '../baselines.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import { conversions, range } from '../workload.js';

export async function overHttp() {
  const nothing = await doNothing();
  figure('Express route that does nothing', rateOf(nothing));
  const many = await manyAccounts();
  figure('5,000 accounts', rateOf(many), ratio(many.rate / nothing.rate, 'do-nothing', { atLeast: 0.5 }));
  const one = await oneAccount();
  figure('One account', rateOf(one), ratio(one.rate / nothing.rate, 'do-nothing', { atLeast: 0.3 }));
}

export async function besideDirectSql() {
  const sql = await directSql();
  if (!sql) return figure('Direct SQL', 'skipped: needs mysqld and redis-server on PATH');
  figure('Direct SQL, 5,000 accounts', rateOf(sql.many));
  figure('Direct SQL, one account', rateOf(sql.oneAccount));
  figure('Direct SQL, one caller', `median ${sql.oneCaller.medianMs.toFixed(2)} ms`);

  const many = await manyAccounts();
  figure('5,000 accounts', rateOf(many), ratio(many.rate / sql.many.rate, 'direct SQL'));
  const one = await oneAccount();
  figure('One account', rateOf(one), ratio(one.rate / sql.oneAccount.rate, 'direct SQL', { atLeast: 10 }));

  const next = conversions();
  const batches = await loadLedger(await newLedger(), () => ({ trades: range(100).map(next) }), {
    path: '/api/simulate/trades',
    connections: 16,
  });
  const rate = batches.rate * 100;
  figure(
    'Batches of 100, 16 connections',
    `${whole(rate)}/s`,
    ratio(rate / sql.many.rate, 'direct SQL', { atLeast: 12 }),
  );

  const { medianMs, p99Ms } = await loadLedger(await newLedger(), conversions(), {
    connections: 1,
    seconds: 5,
  });
  figure(
    'One caller',
    `median ${medianMs.toFixed(2)} ms, p99 ${p99Ms.toFixed(2)} ms`,
    ratio(medianMs / sql.oneCaller.medianMs, 'direct SQL', { atMost: 0.2 }),
  );
}
