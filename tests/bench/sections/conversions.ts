import { directSql, doNothing, loadLedger, manyAccounts, newLedger, oneAccount } from '../baselines.js';
import { load, warmLoad } from '../load.js';
import { withServer } from '../product.js';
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
  const nextBatch = () => ({ trades: range(100).map(next) });
  const inBatches = { path: '/api/simulate/trades', connections: 16 };
  const [batches, beside] = await withServer(await newLedger(), async (server) => {
    const alone = await warmLoad(server, nextBatch, inBatches);
    const [single] = await Promise.all([
      load(server, next, { connections: 1, seconds: 3 }),
      load(server, nextBatch, { ...inBatches, seconds: 3 }),
    ]);
    return [alone, single] as const;
  });
  const rate = batches.rate * 100;
  figure(
    'Batches of 100, 16 connections',
    rateOf({ rate, p99Ms: batches.p99Ms }),
    ratio(rate / sql.many.rate, 'direct SQL', { atLeast: 12 }),
  );

  figure(
    'One caller beside those batches',
    `median ${whole(beside.medianMs)} ms`,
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
