import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { assertVerifies, evening } from '../day-end/steps.js';
import { runCli } from '../support/cli.js';
import { startTestApi } from '../support/http.js';
import { openTestLedger, refusal, tempFolder } from '../support/ledger.js';
import { assertHas } from '../support/scenario.js';
import { BOND, seedFunds } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import {
  application,
  assertRecords,
  fileOf,
  inbox,
  MONDAY,
  opening,
  read,
  seedExchange,
  TUESDAY,
  written,
} from './files.js';

const mysql = await findMysql();
const onMysql = mysql ? test : test.skip;
test.after(() => mysql?.stop());

const FILES = {
  '01': [opening('1')],
  '03': [application('2', '024', { ApplicationVol: '100' }), application('3', '024', { TAAccountID: '' })],
};
const BYTES = { 'content-type': 'application/octet-stream' };
const filesIn = (folder: string) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));

test('a zip goes in over HTTP, and the same files come out there and from the command line', async () => {
  const api = await startTestApi();
  const { ledger } = api;
  try {
    await seedFunds(ledger);
    await seedExchange(ledger);
    const { folder, paths } = inbox(FILES);
    const zip = zipSync({ day: filesIn(folder), 'notes.txt': new Uint8Array(9) });
    const cut = await api.ops(
      'POST /api/exchange',
      zip.subarray(0, Buffer.from(zip).indexOf('PK\x01\x02', 0, 'latin1')),
      BYTES,
    );
    assert.equal([cut.status, /no whole zip/.test(cut.body.message)], [422, true]);
    assertHas((await api.ops('POST /api/exchange?dry_run=true', zip, BYTES)).body, {
      dry_run: true,
      accepted: 2,
    });
    assertHas((await api.ops('POST /api/exchange', fileOf('01', FILES['01']), BYTES)).body, { accepted: 1 });
    assertHas((await api.ops('POST /api/exchange', zip, BYTES)).body, {
      accepted: 1,
      refused: 1,
      repeated: 1,
    });
    const events = (await api.auditor('GET /api/events')).body.items;
    assert.is(events.find(({ type }: { type: string }) => type === 'CertificateSaltSet').data, null);

    const address = `/api/exchange?date=${TUESDAY}&distributor=002`;
    assert.is((await api.ops(`GET ${address}`)).status, 409);
    await evening(ledger, MONDAY, { [BOND]: '1.25' });
    await ledger.confirm({ date: MONDAY });
    const response = await fetch(api.url + address, {
      headers: { authorization: `Bearer ${await api.tokenOf(['ops'])}` },
    });
    assert.is(response.headers.get('content-type'), 'application/zip');
    const unzipped = Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer())));
    const { bytes } = await written(ledger, TUESDAY);
    assert.equal(Object.fromEntries(unzipped.map(([name, content]) => [name, Buffer.from(content)])), bytes);

    const outbox = join(tempFolder(), 'out');
    const again = await runCli(['exchange', 'read', ...paths, '--json'], ledger.env);
    assertHas({ code: again.code, ...again.json() }, { code: 0, repeated: 3 });
    const wrote = await runCli(
      ['exchange', 'write', '--date', TUESDAY, '--distributor', '002', outbox],
      ledger.env,
    );
    assert.match(wrote.stdout, /OFD_99_002_20260303_04.TXT +2\n/);
    assert.equal(filesIn(outbox), bytes);
  } finally {
    await api.close();
  }
});

test('without EXCHANGE_TA_CODE, both directions say to set it', async () => {
  const ledger = await openTestLedger({ settings: { EXCHANGE_TA_CODE: '' } });
  for (const call of [read(ledger, FILES), written(ledger, TUESDAY)].map((each) =>
    refusal(each, 'STATE_CONFLICT'),
  ))
    assert.match((await call).message, 'EXCHANGE_TA_CODE');
  await ledger.close();
});

onMysql('a day goes there and back on MySQL', async () => {
  const ledger = await openTestLedger({ settings: await mysql!.newSettings({ migrated: true }) });
  try {
    await seedFunds(ledger);
    await seedExchange(ledger);
    await read(ledger, FILES);
    await evening(ledger, MONDAY, { [BOND]: '1.25' });
    await ledger.confirm({ date: MONDAY });
    const { records } = await written(ledger, TUESDAY);
    assertRecords([...records['02']!, ...records['04']!], 'BusinessCode ReturnCode', [
      '101 0000',
      '124 0000',
      '124 0206',
    ]);
    assertRecords(records['05'], 'TotalVolOfDistributorInTA', ['29900.00']);
    await assertVerifies(ledger);
  } finally {
    await ledger.close();
  }
});

test.run();
