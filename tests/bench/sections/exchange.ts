import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { application, fileOf } from '../../exchange/files.js';
import { tempFolder } from '../../support/ledger.js';
import { STANDARD_FEES } from '../../support/seed.js';
import { inBatches } from '../baselines.js';
import { SCALE } from '../load.js';
import { cli, newEnv, withLibrary } from '../product.js';
import { bulkFigure } from '../report.js';
import { customerOf, fundOf, range } from '../workload.js';

const DAY = '2026-03-02';
const [FROM, INTO] = ['110022', '003095'];
const holderId = (index: number) => String(100_000_000_000 + index);

/** Two conversions for each holder, far apart in one distributor's file. */
export async function exchangeFile() {
  const records = 1_000_000 * SCALE;
  const holders = records / 2;
  const env = newEnv({ EXCHANGE_TA_CODE: '99' });
  const evening = { now: () => Date.parse(`${DAY}T17:00:00+08:00`) };
  await withLibrary(env, (ledger) => loadBook(ledger, holders), evening);
  const file = join(tempFolder(), 'OFD_002_99_20260302_03.TXT');
  await pipeline(partsOfFile(records, holders), createWriteStream(file));
  await cli(env, 'status', '--wait');

  const read = await cli(env, 'exchange', 'read', file, '--json');
  if (JSON.parse(read.stdout).accepted !== records) throw new Error(read.stdout.slice(0, 2000));
  bulkFigure('Reading', records, read, await inBatches());

  const navs = [FROM, INTO].map((product_id) => ({ product_id, nav_date: DAY, nav: '1.0321' }));
  await withLibrary(env, (ledger) => ledger.importFile({ kind: 'navs', content: navs }));
  await cli(env, 'status', '--wait');
  const run = await cli(env, 'confirm', '--date', DAY, '--json');
  if (JSON.parse(run.stdout).confirmed !== records) throw new Error(run.stdout.slice(0, 2000));
  bulkFigure('Confirming', records, run, await inBatches());
}

async function loadBook(ledger: any, holders: number) {
  const load = (kind: string, content: object[]) => ledger.importFile({ kind, content });
  const funds = [FROM, INTO].map((product_id, index) => ({ ...fundOf(index), product_id }));
  await load('calendar', [{ date: '2026-01-01' }, { date: `${new Date().getFullYear() + 1}-01-01` }]);
  await load('distributors', [{ distributor_id: '002', name: 'Bank', assesses_customers: true }]);
  await load('products', funds);
  await load(
    'fees',
    funds.flatMap(({ product_id }) => STANDARD_FEES.map((tier) => ({ product_id, ...tier }))),
  );
  const lot = { product_id: FROM, distributor_id: '002', lot_id: 'L', qty: '90000', cost_amount: '90000' };
  for (let from = 0; from < holders; from += 10_000) {
    const some = range(Math.min(10_000, holders - from), from);
    await load(
      'customers',
      some.map((each) => ({ ...customerOf(each), customer_id: holderId(each) })),
    );
    await load(
      'lots',
      some.map((each) => ({ ...lot, customer_id: holderId(each), confirmed_at: '2025-06-03' })),
    );
  }
}

function* partsOfFile(records: number, holders: number) {
  const recordOf = (index: number) =>
    application(String(index + 1), '036', {
      TAAccountID: holderId((index * 7919) % holders),
      CodeOfTargetFund: INTO,
      ApplicationVol: `${100 + (index % 397)}.${10 + (index % 89)}`,
    });
  const empty = fileOf('03', []);
  const [countLine, lastLine] = ['00000000\r\n', 'OFDCFEND\r\n'];
  yield empty.subarray(0, -(countLine + lastLine).length);
  yield `${String(records).padStart(8, '0')}\r\n`;
  for (let from = 0; from < records; from += 1000)
    yield fileOf('03', range(1000, from).map(recordOf)).subarray(
      empty.length - lastLine.length,
      -lastLine.length,
    );
  yield lastLine;
}
