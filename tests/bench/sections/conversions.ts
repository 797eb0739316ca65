import {
  directSql,
  doNothing,
  inBatches,
  loadLedger,
  manyAccounts,
  newLedger,
  oneAccount,
} from '../baselines.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import { conversions } from '../workload.js';

export async function overHttp() {
  const nothing = await doNothing();
  figure('Express route that does nothing', rateOf(nothing));
  const many = await manyAccounts();
  figure('5,000 accounts', rateOf(many), ratio(many.rate / nothing.rate, 'do-nothing', { atLeast: 0.75 }));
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

  const batches = await inBatches();
  figure(
    'Batches of 100, 16 connections',
    rateOf(batches),
    ratio(batches.rate / sql.many.rate, 'direct SQL', { atLeast: 12 }),
  );
  figure('', '', ratio(batches.rate / (await doNothing()).rate, 'do-nothing', { atLeast: 1.2 }));
  figure(
    'One caller beside those batches',
    `median ${whole(batches.loneMedianMs)} ms`,
    `a batch: ${whole(batches.medianMs)} ms`,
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
