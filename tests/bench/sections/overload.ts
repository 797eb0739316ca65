import { newLedger } from '../baselines.js';
import { load, warmLoad } from '../load.js';
import { withServer } from '../product.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import { conversions, range } from '../workload.js';

const BATCH = 250;

/** One machine cannot send ten times the single trades that it serves, so the load comes in batches. */
export async function overload() {
  await withServer(await newLedger(), async (server) => {
    const before = await warmLoad(server, conversions(), { seconds: 5 });
    const next = conversions();
    const trades = range(BATCH).map(() => ({ ...next(), client_request_id: undefined }));
    const rate = Math.ceil((16 * before.rate) / BATCH);
    const options = { path: '/api/simulate/trades', connections: rate, rate, statuses: [200, 503] };
    for (const round of ['first', 'second', 'third']) {
      const { of } = await load(server, JSON.stringify({ trades }), options);
      const [served, busy] = [of(200), of(503)];
      const offered = ratio((served.count + busy.count) / served.count, 'what was served');
      figure(
        `Overload, ${round} round`,
        `${whole(served.rate * BATCH)}/s, ${whole(server.memoryMb('VmRSS'))} MB`,
        `${offered}; BUSY in ${whole(busy.medianMs)} ms`,
      );
    }
    const after = await load(server, conversions(), { seconds: 5 });
    figure('Afterwards', rateOf(after), ratio(after.rate / before.rate, 'before'));
  });
}
