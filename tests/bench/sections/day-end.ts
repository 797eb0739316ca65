import { manyAccounts } from '../baselines.js';
import { cli, newEnv, withLibrary } from '../product.js';
import { figure, ratio, whole } from '../report.js';
import { conversions, daysAgo, loadAccounts, loadFunds, loadNavs, repeat } from '../workload.js';

export async function confirmation() {
  const http = (await manyAccounts()).rate;
  const count = 100_000;
  const env = newEnv();
  const next = conversions(50_000);
  const date = await withLibrary(
    env,
    async (ledger) => {
      await loadFunds(ledger, 10, 0);
      await loadAccounts(ledger, 50_000);
      await repeat(count - 1, () => ledger.placeOrder(next()));
      return ((await ledger.placeOrder(next())).result as { trade_date: string }).trade_date;
    },
    { now: () => Date.parse(`${daysAgo(7)}T10:00:00+08:00`) },
  );
  await withLibrary(env, (ledger) => loadNavs(ledger, 10, date));
  await cli(env, 'status', '--wait');
  figure('Dry run', `${whole(count / (await cli(env, 'confirm', '--date', date, '--dry-run')).seconds)}/s`);

  const run = await cli(env, 'confirm', '--date', date, '--json');
  if (JSON.parse(run.stdout).confirmed !== count)
    throw new Error(`Not every order was confirmed: ${run.stdout.slice(0, 500)}`);
  const rate = count / (run.seconds + (await cli(env, 'status', '--wait')).seconds);
  figure(
    '100,000 orders over 50,000 accounts',
    `${whole(rate)}/s, ${whole(run.peakMb)} MB`,
    ratio(rate / http, 'HTTP', { atLeast: 1 }),
  );
}
