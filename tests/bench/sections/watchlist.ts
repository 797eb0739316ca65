import { pinyin } from 'pinyin-pro';
import type { Ledger } from '../../../src/index.js';
import { loadLedger, newLedger, newLedgerRate } from '../baselines.js';
import { timed } from '../load.js';
import { newEnv, withLibrary } from '../product.js';
import { figure, rateOf, ratio, whole } from '../report.js';
import { chineseName, conversions, customerOf, range } from '../workload.js';

/** The hard case: names as like the customers' as names get, half of them in pinyin. */
function loadList(ledger: Ledger) {
  const content = range(10_000).map((index) => {
    const name = chineseName(100_000 + index * 3);
    const [surname, ...given] = pinyin(name, { toneType: 'none', type: 'array' });
    return { entry_id: `W${index}`, name: index % 2 ? name : `${given.join('')} ${surname}` };
  });
  return ledger.importFile({ kind: 'watchlist', content });
}

export async function watchlist() {
  await withLibrary(newEnv(), async (ledger) => {
    await ledger.importFile({ kind: 'customers', content: range(100_000).map(customerOf) });
    const seconds = await timed(() => loadList(ledger));
    const { matches } = await ledger.scanNames();
    figure(
      'Import 10,000 entries, and scan 100,000 customers',
      `${seconds.toFixed(1)} s, ${whole(matches.length)} matches`,
      ratio(seconds / 60, 'a minute', { atMost: 1 }),
    );
  });
  const without = await newLedgerRate();
  const env = await newLedger();
  await withLibrary(env, loadList);
  const served = await loadLedger(env, conversions());
  figure(
    'Conversions with that list loaded',
    rateOf(served),
    ratio(served.rate / without.rate, 'no list', { atLeast: 0.9 }),
  );
}
