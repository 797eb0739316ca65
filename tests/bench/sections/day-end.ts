import { cpSync } from 'node:fs';
import { newLedgerRate } from '../baselines.js';
import { timed } from '../load.js';
import { cli, newEnv, withLibrary, withServer } from '../product.js';
import { figure, ratio, whole } from '../report.js';
import { conversions, daysAgo, loadAccounts, loadFunds, loadNavs, repeat } from '../workload.js';

export async function confirmation() {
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

  const copy = newEnv();
  cpSync(env.LEDGER_DATA_DIR!, copy.LEDGER_DATA_DIR!, { recursive: true });
  const run = await cli(copy, 'confirm', '--date', date);
  figure('From the CLI, start-up included', `${whole(count / run.seconds)}/s, ${whole(run.peakMb)} MB`);

  const http = (await newLedgerRate()).rate;
  const seconds = await withServer(env, ({ call, tablesCurrent }) =>
    timed(async () => {
      const { confirmed } = await call('/api/confirmations', { date });
      if (confirmed !== count) throw new Error(`Only ${confirmed} orders were confirmed.`);
      await tablesCurrent();
    }),
  );
  figure(
    '100,000 orders over 50,000 accounts',
    `${whole(count / seconds)}/s`,
    ratio(count / seconds / http, 'HTTP', { atLeast: 1 }),
  );
}
