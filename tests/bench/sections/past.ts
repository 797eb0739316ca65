import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { addDays, startOf } from '../../../src/domain/dates.js';
import type { Ledger } from '../../../src/index.js';
import { tempFolder } from '../../support/ledger.js';
import { manyAccounts } from '../baselines.js';
import { medianOf, SCALE, timed } from '../load.js';
import { cli, newEnv, withLibrary, withServer, type Env, type Server } from '../product.js';
import { figure, ratio, whole } from '../report.js';
import {
  ACCOUNTS,
  conversions,
  customerId,
  customerOf,
  daysAgo,
  fundId,
  loadFunds,
  loadNavs,
  lotsOf,
  range,
  repeat,
} from '../workload.js';

const DAYS = 100;
const SMALL_FUND = fundId(10);
const SMALL_FUND_HOLDERS = 50;
const WITHIN_3 = { atMost: 3 };

type OnDay = (date: string, work: (ledger: Ledger) => Promise<unknown>) => Promise<unknown>;

/** Works on a ledger under a clock that `onDay` sets, with the NAVs of the day before. */
function inThePast(env: Env, start: string, use: (onDay: OnDay, ledger: Ledger) => Promise<unknown>) {
  let now = startOf(start);
  const script = (ledger: Ledger) =>
    use(async (date, work) => {
      now = Math.max(now, startOf(date) + 10 * 3_600_000);
      await loadNavs(ledger, 11, addDays(date, -1));
      return work(ledger);
    }, ledger);
  return withLibrary(env, script, { now: () => now });
}

async function openOn(ledger: Ledger, date: string, accounts: number) {
  await loadFunds(ledger, 11, 0);
  const [first, last] = [date, daysAgo(0)].map((day) => Number(day.slice(0, 4)));
  const years = range(Math.max(0, last - first - 1), first).map((year) => ({ date: `${year}-01-01` }));
  if (years.length > 0) await ledger.importFile({ kind: 'calendar', content: years });
  await ledger.importFile({ kind: 'customers', content: range(accounts).map(customerOf) });
  const lots = range(accounts).flatMap(lotsOf);
  await ledger.importFile({
    kind: 'lots',
    content: lots.map((lot) => ({ ...lot, confirmed_at: addDays(date, -30) })),
  });
}

/** A ledger of that many days, which end three days ago. On each, every holder of the small fund buys some more. */
async function ledgerOfDays(days: number, tradesPerDay: number) {
  const env = newEnv();
  const start = daysAgo(days + 2);
  const next = conversions();
  const buy = (index: number) =>
    ({
      customer_id: customerId(index),
      trade_type: 'subscribe',
      product_id: SMALL_FUND,
      amount: '100',
    }) as const;
  await inThePast(env, start, async (onDay, ledger) => {
    await openOn(ledger, start, ACCOUNTS);
    for (const day of range(days)) {
      await onDay(addDays(start, day), async () => {
        await repeat(tradesPerDay - SMALL_FUND_HOLDERS, () => ledger.trade(next()));
        await Promise.all(range(SMALL_FUND_HOLDERS).map((index) => ledger.trade(buy(index))));
      });
    }
  });
  await cli(env, 'status', '--wait');
  return env;
}

/** The middle time of some requests, in milliseconds, after each has been made once. */
async function millisecondsOf(server: Server, paths: string[]) {
  for (const path of paths) await server.call(path);
  let turn = 0;
  return 1000 * (await medianOf(21, () => timed(() => server.call(paths[turn++ % paths.length]))));
}

function compare(work: string, large: number, small: number, yardstick: string) {
  figure(
    work,
    `${large.toFixed(1)} ms, against ${small.toFixed(1)} ms`,
    ratio(large / small, yardstick, WITHIN_3),
  );
}

/** The books and `verify`, on 100 days of 10,000 trades. */
export async function oldLedger() {
  const tradesPerDay = 10_000 * SCALE;
  const [small, large] = [await ledgerOfDays(1, tradesPerDay), await ledgerOfDays(DAYS, tradesPerDay)];
  const day = daysAgo(3);
  const books = {
    "A day's report": [`/api/report?from=${day}&to=${day}`],
    // One of these is the day on which the last day's conversions settle, whatever the weekends.
    "A day's settlement": range(7).map((days) => `/api/settlement?date=${addDays(day, days)}`),
    "A small fund's register": [`/api/products/${SMALL_FUND}/register`],
    'The same, as of the day before': [`/api/products/${SMALL_FUND}/register?as_of=${addDays(day, -1)}`],
  };
  const timesOn = (env: Env) =>
    withServer(env, async (server) => {
      const times = [];
      for (const paths of Object.values(books)) times.push(await millisecondsOf(server, paths));
      return times;
    });
  const [before, after] = [await timesOn(small), await timesOn(large)];
  const trades = DAYS * tradesPerDay;
  for (const [index, work] of Object.keys(books).entries())
    compare(`${work}, ${whole(trades)} trades`, after[index], before[index], whole(tradesPerDay));

  const full = await cli(large, 'verify');
  const rate = trades / full.seconds;
  const measured = `${full.seconds.toFixed(1)} s, ${whole(rate)}/s, ${whole(full.peakMb)} MB`;
  figure('A full verify', measured, ratio(rate / (await manyAccounts()).rate, 'HTTP', { atLeast: 2 }));
  const seal = join(tempFolder(), 'seal.json');
  for (const [days, accounts] of [
    [2, ACCOUNTS / 50],
    [1, ACCOUNTS],
  ]) {
    writeFileSync(seal, (await cli(large, 'seal', '--json')).stdout);
    const next = conversions(accounts);
    await inThePast(large, daysAgo(days), (onDay) =>
      onDay(daysAgo(days), (ledger) => repeat(tradesPerDay, () => ledger.trade(next()))),
    );
    const { seconds } = await cli(large, 'verify', '--since', seal);
    const work = `verify --since, a day on ${whole(accounts)} of the accounts`;
    figure(work, `${seconds.toFixed(1)} s`, ratio(seconds / full.seconds, 'a full one', { atMost: 0.1 }));
  }
  for (const { LEDGER_DATA_DIR } of [small, large]) rmSync(LEDGER_DATA_DIR, { recursive: true });
}

/** Two accounts make 1,000 trades a month: one for 100 months, and the other for one month in the middle of those. */
export async function longAccount() {
  const months = Math.round(100 * SCALE);
  const dayOf = (month: number, step: number) => daysAgo(30 * (months - month) - 3 * step);
  const [LONG, SHORT, LONE] = [0, 1, 2];
  const middle = Math.floor(months / 2);
  const env = newEnv();
  let groupId = '';
  await inThePast(env, dayOf(0, 0), async (onDay, ledger) => {
    await openOn(ledger, dayOf(0, 0), 3);
    const [long, short] = [LONG, SHORT].map((first) => conversions(1, { first }));
    for (const month of range(months)) {
      for (const step of range(10)) {
        await onDay(dayOf(month, step), async () => {
          await repeat(99, () => ledger.trade(long()));
          const { result } = await ledger.trade(long());
          if (month === middle) groupId = result.group_id;
          if (month === middle) await repeat(100, () => ledger.trade(short()));
        });
      }
    }
    await onDay(daysAgo(0), async () => undefined);
  });
  await cli(env, 'status', '--wait');

  await withServer(env, async (server) => {
    const dates = range(10).map((step) => dayOf(middle, step));
    const questions = {
      'Holdings as of a date': dates.map((date) => `holdings?as_of=${date}`),
      "A month's statement": [`statement?from=${dates[0]}&to=${dates[9]}`],
    };
    const on = (account: number) => (path: string) => `/api/customers/${customerId(account)}/${path}`;
    const first = await timed(() => server.call(on(LONG)(`holdings?as_of=${dates[0]}`)));
    figure('The first dated view, if no server made bookmarks', `${first.toFixed(1)} s`);
    for (const [work, paths] of Object.entries(questions)) {
      const [long, short] = [
        await millisecondsOf(server, paths.map(on(LONG))),
        await millisecondsOf(server, paths.map(on(SHORT))),
      ];
      compare(`${work}, ${whole(1000 * months)} trades`, long, short, '1,000');
    }

    const next = conversions(1, { first: LONE });
    const year = `/api/report?from=${daysAgo(365)}&to=${daysAgo(0)}`;
    await loneTrades(server, next, () => sleep(2000));
    const idle = await loneTrades(server, next, () => sleep(3000));
    for (const [work, run] of Object.entries({
      'a replay of the long account': () => server.call(`/api/groups/${groupId}/replay`),
      "a year's report": () => server.call(year),
      'that report from the log': () => server.call(`${year}&source=log`),
      'a rebuild': () => server.call('/api/rebuild', {}),
    })) {
      const { p99, longest } = await loneTrades(server, next, run);
      const measured = `p99 ${p99.toFixed(1)} ms, longest ${longest.toFixed(0)} ms`;
      figure(
        `A lone trade beside ${work}`,
        measured,
        ratio(p99 / idle.p99, `${idle.p99.toFixed(1)} ms idle`, WITHIN_3),
      );
    }
  });
}

/** Makes one trade at a time, a few milliseconds apart, while some work is done over and over for at least two seconds. */
async function loneTrades(server: Server, next: () => unknown, work: () => Promise<unknown>) {
  let isOver = false;
  const working = (async () => {
    for (const end = performance.now() + 2000; performance.now() < end;) await work();
  })().finally(() => (isOver = true));
  const times: number[] = [];
  const trading = (async () => {
    for (; !isOver; await sleep(3))
      times.push(1000 * (await timed(() => server.call('/api/simulate/trade', next()))));
  })();
  await Promise.all([working, trading]);
  times.sort((a, b) => a - b);
  return { p99: times[Math.floor(times.length * 0.99)], longest: times.at(-1)! };
}
