import { userInfo } from 'node:os';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { runCli, runCliProcess } from '../support/cli.js';
import { startEventStoreDouble } from '../support/eventstore/index.js';
import { openTestLedger } from '../support/ledger.js';
import { redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedDistributors, seedExample, STOCK } from '../support/seed.js';
import { exampleLedger, inspect } from './example.js';

const CONVERT = ['convert', '--customer', CUSTOMER, '--from', BOND, '--to', STOCK, '--qty', '50000'];
const IN_BOND = ['--customer', CUSTOMER, '--product', BOND];

test('a quote stores nothing; the conversion gives its figures, once for each key', async () => {
  const env = await exampleLedger();
  const quote = await runCli([...CONVERT, '--quote'], env);
  assert.match(quote.stdout, /Shares in +53456\.95/);
  // 20,600.00 falls from 1.5% to 1.0%.
  assert.match(quote.stdout, 'would save 103.00');

  const first = await runCli([...CONVERT, '--key', 'a-1', '--json'], env);
  const again = await runCli([...CONVERT, '--key', 'a-1', '--json'], env);
  assert.equal([first.code, first.json().in_qty, first.stderr], [0, '53456.95', '']);
  assert.equal([again.code, again.json()], [0, first.json()]);
  assert.match(again.stderr, 'used before');
  const [requested] = await inspect(env, (ledger) => ledger.groupEvents(first.json().group_id));
  assert.is(requested?.metadata.actor, `cli:${userInfo().username}`);

  const refused = await runCli([...CONVERT, '--json'], env);
  assert.equal(
    [refused.code, refused.json().error_code, refused.json().free_qty],
    [1, 'INSUFFICIENT_SHARES', '0.00'],
  );
  assert.match(refused.stderr, /^INSUFFICIENT_SHARES: [^\n]+\n$/);
});

test('a customer is found by name, and trades only as quoted', async () => {
  const env = await exampleLedger((ledger) => ledger.putCustomer(CUSTOMER, { name: '王小明' }));
  assert.match((await runCli(['customers', '--search', '小明'], env)).stdout, /CUST-1001 +王小明/);
  const { stdout } = await runCli([...CONVERT, '--quote'], env);
  const asQuoted = ['--quote-hash', /Quote hash +(\w+)/.exec(stdout)![1]!, '--json'];
  const other = await runCli([...CONVERT, '--fee-discount', '0.5', ...asQuoted], env);
  assert.equal([other.code, other.json().error_code], [1, 'QUOTE_CHANGED']);
  assert.is((await runCli([...CONVERT, ...asQuoted], env)).json().in_qty, '53456.95');
});

test('subscribe takes a discount, and redeem an amount', async () => {
  const env = await exampleLedger();
  // 10,003 / (1 + 0.003 × 0.1) = 10,000, and 10,000 / 1.03 = 9,708.737…
  const bought = (
    await runCli(['subscribe', ...IN_BOND, '--amount', '10003', '--fee-discount', '0.1', '--json'], env)
  ).json();
  assert.equal([bought.subscribe_fee, bought.in_qty], ['3.00', '9708.74']);
  // 1,000 shares of the oldest lot, at 0.5%.
  const sold = await runCli(['redeem', ...IN_BOND, '--amount', '1030'], env);
  assert.match(sold.stdout, /Shares out +1000\.00[^]*Net amount +1024\.85/);
});

test('an order reserves shares until it is cancelled', async () => {
  const env = await exampleLedger();
  const order = (await runCli(['redeem', ...IN_BOND, '--qty', '100', '--order', '--json'], env)).json();
  assert.is(order.status, 'pending');
  assert.is((await runCli(['holdings', CUSTOMER, '--json'], env)).json().holdings[0].free_qty, '49900.00');
  assert.match((await runCli(['cancel', order.group_id], env)).stdout, /Status +cancelled/);
  assert.is((await inspect(env, (ledger) => ledger.holdings(CUSTOMER))).items[0]?.free_qty, '50000.00');
});

test('in a fund that deals by orders, a new trade must say how it deals', async () => {
  const env = await exampleLedger(async (ledger) => {
    await ledger.trade(redeem('100', { client_request_id: 'old' }));
    await ledger.placeOrder(redeem('100'));
  });
  const sell = (...flags: string[]) => runCli(['redeem', ...IN_BOND, '--qty', '100', ...flags], env);
  const [refused, quoted, repeated] = [
    await sell('--key', 'new'),
    await sell('--quote'),
    await sell('--key', 'old'),
  ];
  assert.equal([refused.code, quoted.code, repeated.code], [1, 0, 0]);
  for (const { stderr } of [refused, quoted]) assert.match(stderr, /--order.*--immediate/);
  assert.match(repeated.stderr, 'used before');
  assert.match((await sell('--immediate')).stdout, /Status +completed/);
  assert.is((await inspect(env, (ledger) => ledger.trades(CUSTOMER))).items.length, 3);
});

test("an order takes a distributor, a time and a choice, and the lists show the distributor's part", async () => {
  const env = await exampleLedger(async (ledger) => {
    await seedDistributors(ledger, 'BANK');
    await seedCustomer(ledger, CUSTOMER, [
      [BOND, '30000', 100],
      [BOND, '20000', 3],
      [BOND, '700', 400, '650', 'BANK'],
    ]);
  });
  const now = new Date().toISOString();
  const flags = `--qty 100 --order --distributor BANK --on-large-redemption cancel --applied-at ${now}`;
  const { stdout } = await runCli(['redeem', ...IN_BOND, ...flags.split(' ')], env);
  assert.match(
    stdout,
    new RegExp(`Distributor +BANK[^]*Applied at +${now}[^]*Confirmation due[^]*is cancelled`),
  );
  assert.not.match(stdout, 'Confirmed on');
  assert.match(
    (await runCli(['holdings', CUSTOMER], env)).stdout,
    /BANK +700\.00 +600\.00 +600\.00 +650\.00[^]*BANK +L3/,
  );
  assert.match((await runCli(['groups', '--distributor', 'BANK'], env)).stdout, /BANK +\S+ +pending/);
  assert.match((await runCli(['distributors'], env)).stdout, /BANK +Distributor BANK +yes +no[^]*direct/);
});

test('a process with another policy refuses to trade until it is applied', async () => {
  const env = { ...(await exampleLedger()), CONVERT_DIFF_FEE_MODE: 'rate_diff' };
  const refused = await runCli(CONVERT, env);
  assert.is(refused.code, 1);
  assert.match(refused.stderr, 'policy --apply');
  assert.match((await runCli(['policy'], env)).stdout, /amount_diff[^]*sets CONVERT_DIFF_FEE_MODE=rate_diff/);
  assert.is((await runCli(['policy', '--apply'], env)).code, 0);
  assert.match((await runCli(CONVERT, env)).stdout, /Shares in +53455\.36/);
});

test('an unknown outcome exits 3 with the key, and that key then trades once', async () => {
  const double = await startEventStoreDouble();
  const ledger = await openTestLedger({ now: Date.now, settings: { EVENTSTORE_URL: double.url } });
  try {
    await seedExample(ledger);
    double.failAppend('lost-reply', { times: 1000 });
    const lost = await runCliProcess(CONVERT, ledger.env);
    assert.is(lost.code, 3, lost.stdout + lost.stderr);
    double.clearFaults();
    const key = /--key (\S+)/.exec(lost.stdout)![1]!;
    assert.is((await runCli([...CONVERT, '--key', key, '--json'], ledger.env)).json().in_qty, '53456.95');
    assert.is((await ledger.trades(CUSTOMER)).items.length, 1);
  } finally {
    await ledger.close();
    await double.stop();
  }
});

test.run();
