import { directSql, loadLedger, newLedger, services } from '../baselines.js';
import { cli, eventsIn, withLibrary } from '../product.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import { conversions, repeat } from '../workload.js';

export async function tablesInMysql() {
  const [found, sql] = [await services(), await directSql()];
  if (!found || !sql) return figure('MySQL', 'skipped: needs mysqld and redis-server on PATH');
  const newSettings = () => found.mysql.newSettings({ migrated: true });
  const served = await loadLedger(await newLedger(await newSettings()), conversions());
  figure(
    '5,000 accounts, tables in MySQL',
    rateOf(served),
    ratio(served.rate / sql.many.rate, 'direct SQL', { atLeast: 10 }),
  );

  const count = 100_000;
  const env = await newLedger(await newSettings());
  const next = conversions();
  await withLibrary(env, (ledger) => repeat(count, () => ledger.trade(next())));
  const { seconds, stdout } = await cli(env, 'rebuild', '--json');
  const measured = `${whole(count / seconds)}/s, ${whole(eventsIn(stdout) / seconds)} events/s`;
  figure(
    'Rebuild into MySQL, 100,000 conversions',
    measured,
    ratio(count / seconds / sql.many.rate, 'direct SQL', { atLeast: 10 }),
  );
}
