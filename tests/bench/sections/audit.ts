import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../support/ledger.js';
import { bytesIn, manyAccounts, newLedger } from '../baselines.js';
import { SCALE } from '../load.js';
import { cli, eventsIn, newEnv, withLibrary } from '../product.js';
import { figure, ratio, whole } from '../report.js';
import { conversions, repeat } from '../workload.js';

/** Each is one CLI call, start-up included, over the whole log. */
export async function wholeLog() {
  const http = (await manyAccounts()).rate;
  const env = await newLedger();
  const next = conversions();
  let stored = 0;
  for (const count of [100_000 * SCALE, 1_000_000 * SCALE]) {
    await withLibrary(env, (ledger) => repeat(count - stored, () => ledger.trade(next())));
    stored = count;
    const file = join(tempFolder(), 'export.jsonl');
    const copy = newEnv();
    let events = 0;
    for (const [target, ...args] of [
      [env, 'rebuild'],
      [env, 'verify'],
      [env, 'export', file],
      [copy, 'restore', file],
    ] as const) {
      const { seconds, peakMb, stdout } = await cli(target, ...args, '--json');
      events ||= eventsIn(stdout);
      const measured = `${whole(count / seconds)}/s, ${whole(events / seconds)} events/s, ${whole(peakMb)} MB`;
      figure(`${args[0]}, ${whole(count)} conversions`, measured, ratio(count / seconds / http, 'HTTP'));
    }
    for (const path of [file, copy.LEDGER_DATA_DIR!]) rmSync(path, { recursive: true });
  }
  const perConversion = (files: RegExp) => whole(bytesIn(env, files) / stored);
  figure(
    'Bytes stored for a conversion',
    `${perConversion(/^events/)} log, ${perConversion(/^(core|agent)/)} tables`,
  );
}
