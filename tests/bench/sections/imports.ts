import { setTimeout } from 'node:timers/promises';
import { SCALE } from '../load.js';
import { newEnv, withLibrary, withServer, type Server } from '../product.js';
import { figure, ratio, whole } from '../report.js';
import { customerId, customerOf, daysAgo, fundId, loadFunds, navOf, range } from '../workload.js';

const LOTS_PER_CUSTOMER = 10;
const NAV_DAYS = 2500;
const PROBE_EVERY_MS = 20;

function csvFile(header: string, parts: number, linesOf: (part: number) => string[]) {
  return Buffer.concat(
    [header, ...range(parts).map((part) => linesOf(part).join('\n'))].map((text) => Buffer.from(`${text}\n`)),
  );
}

/** Uploads a file, and all the while reads an account from the server that is importing it. */
async function upload(server: Server, kind: string, body: Buffer<ArrayBuffer>) {
  const started = performance.now();
  const headers = { ...server.headers, 'content-type': 'text/csv' };
  let seconds = 0;
  const answer = fetch(`${server.url}/api/import/${kind}`, { method: 'POST', headers, body }).finally(
    () => (seconds = (performance.now() - started) / 1000),
  );
  const waits: number[] = [];
  while (seconds === 0) {
    const asked = performance.now();
    await server.call(`/api/customers/${customerId(0)}`);
    waits.push(performance.now() - asked);
    await setTimeout(PROBE_EVERY_MS);
  }
  const report = (await (await answer).json()) as { changed?: number };
  if (!report.changed)
    throw new Error(`The ${kind} were not imported: ${JSON.stringify(report).slice(0, 500)}`);
  waits.sort((a, b) => a - b);
  figure(
    `${whole(report.changed)} ${kind}`,
    `${seconds.toFixed(1)} s, ${whole(report.changed / seconds)} rows/s`,
  );
  figure(
    '  Reads meanwhile',
    `median ${whole(waits[waits.length >> 1]!)} ms, longest ${whole(waits.at(-1)!)} ms`,
  );
  const peakMb = server.memoryMb('VmHWM');
  figure(
    "  The server's peak, projections included",
    `${whole(peakMb)} MB`,
    ratio(peakMb / 1024, '1 GB', { atMost: 1 }),
  );
}

/** 1,000,000 lots, and ten years of NAVs for 1,000 funds. Each goes to a server of its own. */
export async function largeImports() {
  const [customers, funds] = [Math.ceil(100_000 * SCALE), Math.ceil(1000 * SCALE)];
  const dates = range(NAV_DAYS).map((day) => daysAgo(NAV_DAYS - day));
  const files = {
    lots: () =>
      csvFile('customer_id,product_id,lot_id,qty,confirmed_at,cost_amount', customers, (account) =>
        range(LOTS_PER_CUSTOMER).map((lot) => {
          const [serial, fund] = [account * LOTS_PER_CUSTOMER + lot, (account + (lot % 3)) % funds];
          return `${customerId(account)},${fundId(fund)},L${serial},${1000 + serial}.37,${dates[serial % NAV_DAYS]},${900 + serial}.11`;
        }),
      ),
    navs: () =>
      csvFile('product_id,nav_date,nav', funds, (fund) =>
        dates.map((date, day) => `${fundId(fund)},${date},${navOf(fund, day)}`),
      ),
  };
  for (const [kind, file] of Object.entries(files)) {
    const env = newEnv();
    await withLibrary(env, async (ledger) => {
      await loadFunds(ledger, funds, 0);
      await ledger.importFile({
        kind: 'customers',
        content: range(kind === 'lots' ? customers : 1).map(customerOf),
      });
    });
    await withServer(env, (server) => upload(server, kind, file()));
  }
}
