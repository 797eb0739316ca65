import { newLedger } from '../baselines.js';
import { load, medianOf, timed, warmLoad } from '../load.js';
import { cli, withLibrary, withServer, type Env } from '../product.js';
import { figure, rateOf } from '../report.js';
import { ACCOUNTS, conversions, customerId, daysAgo, fundId, range, repeat } from '../workload.js';

const CUSTOMER = customerId(0);

/** Milliseconds for each read that the console's pages make. */
export function timeReads(env: Env) {
  return withServer(env, async ({ call }) => {
    const { group_id } = await call('/api/simulate/trade', conversions(1)());
    const paths = [
      ...['holdings', 'lots', 'trades'].map((list) => `/api/customers/${CUSTOMER}/${list}`),
      ...['', '/events', '/replay'].map((part) => `/api/groups/${group_id}${part}`),
      ...['', `?customer_id=${CUSTOMER}`, `?product_id=${fundId(9)}`, '?status=failed'].map(
        (filter) => `/api/groups${filter}`,
      ),
      ...[
        'customers',
        'products',
        `products/${fundId(0)}/navs`,
        'risk/alerts?status=open',
        `risk/profiles/${CUSTOMER}`,
      ].map((path) => `/api/${path}`),
      ...[
        'audit',
        `audit?customer_id=${CUSTOMER}`,
        `audit?group_id=${group_id}`,
        'audit?trace_id=none',
        'events',
        'status',
      ].map((path) => `/api/${path}`),
    ];
    const times: Record<string, number> = {};
    for (const path of paths)
      times[path.replace(group_id, 'G')] = 1000 * (await medianOf(5, () => timed(() => call(path))));
    // Each date is new, since the ledger keeps its latest views.
    let days = 0;
    const asOf = () => call(`/api/customers/${CUSTOMER}/holdings?as_of=${daysAgo(days--)}`);
    times[`/api/customers/${CUSTOMER}/holdings?as_of=D`] = 1000 * (await medianOf(5, () => timed(asOf)));
    return times;
  });
}

async function timeCommands(env: Env) {
  const commands = [
    ['holdings', CUSTOMER],
    ['status'],
    ['groups', '--customer', customerId(7)],
    ['seal'],
    ['report', '--from', daysAgo(30), '--to', daysAgo(0)],
  ];
  const times: Record<string, number> = {};
  for (const command of commands)
    times[`fund-ledger ${command[0]}`] = 1000 * (await cli(env, ...command)).seconds;
  return times;
}

function timeLibrary(env: Env) {
  return withLibrary(env, async (ledger) => {
    const next = conversions(1);
    const calls = {
      trade: () => ledger.trade(next()),
      quote: () => ledger.quote(next()),
      placeOrder: () => ledger.placeOrder(next()),
    };
    const times: Record<string, number> = {};
    for (const [name, call] of Object.entries(calls))
      times[`ledger.${name}`] = 1000 * (await medianOf(201, () => timed(call)));
    return times;
  });
}

/** Skewed: a tenth of all conversions are on the one account that the reads ask about. */
export async function everyFeature() {
  const env = await newLedger();
  const [spread, hot] = [conversions(), conversions(1)];
  const sizes = [];
  for (const more of [20_000, 180_000]) {
    let count = 0;
    await withLibrary(env, (ledger) => repeat(more, () => ledger.trade(++count % 10 ? spread() : hot())));
    await cli(env, 'status', '--wait');
    sizes.push({ ...(await timeReads(env)), ...(await timeCommands(env)), ...(await timeLibrary(env)) });
  }
  const [small, large] = sizes as [Record<string, number>, Record<string, number>];
  figure('', 'at 20,000 conversions', 'at 200,000');
  for (const name of Object.keys(small))
    figure(name, `${small[name]!.toFixed(2)} ms`, `${large[name]!.toFixed(2)} ms`);

  await withServer(env, async (server) => {
    const seconds = 4;
    const again = spread();
    // Brings every account into the cache.
    for (let sent = 0; sent < ACCOUNTS; sent += 1000)
      await server.call('/api/simulate/trades', { trades: range(1000).map(spread) });
    figure('Quotes', rateOf(await warmLoad(server, spread, { path: '/api/quotes', seconds })));
    figure('Repeats', rateOf(await load(server, () => again, { seconds })));
    figure(
      'Refusals',
      rateOf(await load(server, () => ({ ...spread(), qty: '999999999999' }), { seconds, statuses: [400] })),
    );
    const reading = {
      method: 'GET',
      path: `/api/customers/${CUSTOMER}/holdings`,
      connections: 8,
      seconds,
    } as const;
    const [reads] = await Promise.all([
      load(server, () => undefined, reading),
      load(server, spread, { seconds }),
    ]);
    figure('Holdings, read during writes', rateOf(reads));
  });
}
