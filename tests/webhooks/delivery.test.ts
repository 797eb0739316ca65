import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readSettings } from '../../src/process/settings.js';
import { withDeliveryTable } from '../../src/stores/tables/webhook-delivery.js';
import { eventsOf, ledgerOf, withText } from '../audit/forgery.js';
import { evening, place } from '../day-end/steps.js';
import { spawnServer } from '../support/cli.js';
import { resultOf, tempFolder, type TestLedger } from '../support/ledger.js';
import { assertHas, convert, redeem, subscribe } from '../support/scenario.js';
import { BOND, CUSTOMER, seedCustomer, seedExample, STOCK } from '../support/seed.js';
import { findMysql } from '../support/services.js';
import { buy, SECRET, soon, stopWhenIdle, withReceiver } from './support.js';

/** A lease this short is renewed, and so the progress stored, all the time. */
const OFTEN = { leaseMs: 60 };

const failureOf = (ledger: TestLedger, error: RegExp) =>
  soon(async () => {
    const status = await ledger.status();
    assert.match(status.webhook?.error ?? '', error);
    return status;
  });

test(
  'every ending is posted in order with its result, and nothing of an alert',
  withReceiver(async ({ receiver, open, send }) => {
    const ledger = await open();
    await seedExample(ledger);
    await seedCustomer(ledger, 'HEIR');
    send(ledger);
    const key = (client_request_id: string) => ({ client_request_id });
    await ledger.trade(convert('50000.00', key('example')));
    await ledger.trade(subscribe('600000.00', key('alerted')));
    const [alert] = (await ledger.alerts()).items;
    await ledger.handleAlert(alert!.alert_id, { decision: 'dismissed', note: 'Known to us' });
    const mistake = await resultOf(
      ledger.trade(subscribe('100.00', { ...key('undone'), product_id: STOCK })),
    );
    await ledger.reverse(mistake.group_id, { reason: 'Keyed twice' });

    ledger.clock.set('2026-03-04T10:00:00');
    const gift = { from_customer_id: CUSTOMER, to_customer_id: 'HEIR', product_id: BOND, qty: '1000.00' };
    await ledger.transfer({ ...gift, reason: 'gift', ...key('gift') });
    await ledger.cancel(await place(ledger, redeem('10.00', key('cancelled'))));
    await place(ledger, redeem('10.00', key('confirmed')));
    await place(ledger, redeem('0.01', { ...key('failed'), on_large_redemption: 'cancel' }));
    await place(ledger, subscribe('10.00', { ...key('expired'), product_id: STOCK }));
    await evening(ledger, '2026-03-04', { [BOND]: '1.0300' });
    await ledger.confirm({ date: '2026-03-04', ratios: { [BOND]: '0.5' }, force: true });
    ledger.clock.set('2026-03-05T10:00:00');
    const notice = `product_id,ex_date,per_share\n${BOND},2026-03-06,0.01\n`;
    await ledger.importFile({ kind: 'dividends', content: Buffer.from(notice) });
    await evening(ledger, '2026-03-05', { [BOND]: '1.0300' });
    await evening(ledger, '2026-03-06', { [BOND]: '1.0200' });
    await ledger.confirm({ date: '2026-03-06' });
    ledger.clock.set('2026-03-11T10:00:00');
    await ledger.expire();

    const expected = [
      ...['convert.completed example', 'subscribe.completed alerted'],
      ...['subscribe.completed undone', 'subscribe.reversed undone'],
      ...['transfer_in.completed gift', 'transfer_out.completed gift', 'redeem.cancelled cancelled'],
      // The second is the deferred half of the first, confirmed a day later.
      ...['redeem.completed confirmed', 'redeem.failed failed', 'redeem.completed confirmed'],
      ...['dividend.completed', 'dividend.completed', 'subscribe.expired expired'],
    ];
    const { taken } = receiver;
    await soon(() =>
      assert.equal(
        taken.map(({ type, data }) => `${type} ${data.client_request_id ?? ''}`.trim()),
        expected,
      ),
    );
    assertHas(taken[0], { timestamp: '2026-03-02T02:00:00.000Z' });
    assertHas(taken[0]!.data, { in_qty: '53456.95' });
    assertHas(taken.find(({ data }) => data.kind === 'dividend' && data.customer_id === 'HEIR')!.data, {
      amount: '10.00',
    });
    for (const { data } of taken.toSpliced(2, 1)) {
      const result = { ...(await ledger.group(data.group_id)), lot_breakdown: undefined, lots: undefined };
      assert.equal(data, JSON.parse(JSON.stringify(result)));
    }
    assert.is(new Set(taken.map(({ id }) => id)).size, expected.length);
    assert.equal(Object.keys(taken[1]!.data), Object.keys(taken[2]!.data));
    for (const { text } of taken) assert.not.match(text, /risk|ALT-|revision|position/i);
  }),
);

test(
  'a failing receiver gets the same message at growing intervals, holds up no trade, and shows in status',
  withReceiver(async ({ receiver, open, send }) => {
    const logged: object[] = [];
    const keep = (fields: object, message: string) => void logged.push({ ...fields, message });
    const WEBHOOK_URL = `${receiver.origin.replace('//', '//user:pass%2Fword@')}/path-token?key=query-token`;
    const ledger = await open({ WEBHOOK_URL }, { logger: { info: keep, warn: keep, error: keep } });
    await seedExample(ledger);
    receiver.answer = (response) => response.writeHead(500).end();
    send(ledger, { timeoutMs: 400 });
    await buy(ledger, 'first');
    await soon(() => assert.ok(receiver.attempts.length >= 5));
    const waits = logged.flatMap((line) => ('retry_ms' in line ? [line.retry_ms] : []));
    assert.equal(waits.slice(0, 4), [10, 20, 40, 40]);
    assert.ok(receiver.attempts[4]!.at - receiver.attempts[0]!.at >= 100);
    const statuses = [await failureOf(ledger, /answered 500/)];
    assert.not.ok(statuses[0]!.ok);
    assert.match(
      statuses[0]!.problems.join(),
      `Webhooks are waiting, and none is lost: ${receiver.origin} answered`,
    );

    receiver.answer = (response) =>
      response.writeHead(307, { location: `${receiver.origin}/elsewhere` }).end();
    statuses.push(await failureOf(ledger, /answered 307, and no redirect is followed/));
    receiver.answer = (response) => response.destroy();
    statuses.push(await failureOf(ledger, /could not be reached \(ECONNRESET\)/));
    receiver.answer = () => undefined;
    statuses.push(await failureOf(ledger, /did not answer within 0.4 s/));
    assert.is((await buy(ledger, 'second')).status, 'completed');
    const tried = receiver.attempts.map(({ id, text, request }) => [id, text, request.url].join());
    assert.is(new Set(tried).size, 1);

    receiver.answer = undefined;
    await receiver.hasTaken('first', 'second');
    await soon(async () =>
      assertHas((await ledger.status()).webhook!, { error: null, failures: 0, sending: true }),
    );
    assert.is(receiver.taken[0]!.request.headers.authorization, `Basic ${btoa('user:pass/word')}`);
    assert.not.match(
      JSON.stringify([logged, statuses]),
      new RegExp(`user:|pass.{1,3}word|-token|${SECRET.slice(6)}`),
    );
  }),
);

/** Two nodes, one of which stops. Its successor also outlives a rebuild. */
const onTwoNodes = (newSettings: () => Promise<object>) =>
  withReceiver(async ({ receiver, open, send }) => {
    const first = await open(await newSettings());
    const second = await open(first.env);
    await seedExample(first);
    const stops = [send(first), send(second)];
    const keys = Array.from({ length: 12 }, (_, index) => `key-${index}`);
    for (const [index, key] of keys.entries()) await buy(index % 2 ? first : second, key);
    await receiver.hasTaken(...keys);
    await stopWhenIdle(first, stops[0]!, receiver);
    await buy(first, 'one-node');
    await receiver.hasTaken(...keys, 'one-node');
    await stopWhenIdle(first, stops[1]!, receiver);
    assertHas((await first.status()).webhook!, {
      sending: false,
      error: null,
      posted_through: '2026-03-02T02:00:00.000Z',
    });
    await buy(first, 'no-node');
    await first.rebuild();
    send(first);
    await receiver.hasTaken(...keys, 'one-node', 'no-node');
  });

test(
  'two nodes post each message once, across restarts and a rebuild',
  onTwoNodes(async () => ({})),
);

const mysql = await findMysql();
test.after(() => mysql?.stop());
(mysql ? test : test.skip)(
  'so they do on MySQL',
  onTwoNodes(() => mysql!.newSettings({ migrated: true })),
);

test(
  "a dead node's turn passes on when its lease ends, and it can then store nothing",
  withReceiver(async ({ receiver, open, send }) => {
    const ledger = await open();
    await seedExample(ledger);
    await buy(ledger, 'waiting');
    await withDeliveryTable(ledger.parts.settings, async (table) => {
      const lease = { sender: 'dead', receiver: receiver.origin, held_until: Date.now() + 300 };
      const progress = await table.claim(lease);
      send(ledger);
      await receiver.hasTaken('waiting');
      assert.ok(receiver.taken[0]!.at >= lease.held_until);
      assert.is(await table.save(lease, progress!), false);
    });
  }),
);

test(
  'a restored log goes on where it was, and an older one is posted again with the same ids',
  withReceiver(async ({ receiver, open, send }) => {
    const source = await open();
    await seedExample(source);
    const [older, newer] = ['older', 'newer'].map((name) => join(tempFolder(), name)) as [string, string];
    await buy(source, 'a');
    await source.exportTo(older);
    await buy(source, 'b');
    const stop = send(source, OFTEN);
    await receiver.hasTaken('a', 'b');
    await stopWhenIdle(source, stop, receiver);
    await source.exportTo(newer);
    const progress = await withDeliveryTable(source.parts.settings, (table) => table.read());

    for (const [file, expected] of [
      [newer, ['c']],
      [older, ['a', 'c']],
    ] as const) {
      const copy = await open();
      await copy.restoreFrom(file);
      const lease = { sender: 'earlier', receiver: receiver.origin, held_until: 0 };
      await withDeliveryTable(
        copy.parts.settings,
        async (table) => (await table.claim(lease), table.save(lease, progress!)),
      );
      await buy(copy, 'c');
      receiver.taken.length = 0;
      send(copy);
      await receiver.hasTaken(...expected);
    }
    assert.is(receiver.taken[0]!.id, receiver.attempts[0]!.id);
  }),
);

test(
  'delivery waits at a damaged account until it is named, and can start at a later time',
  withReceiver(async ({ receiver, open, own, send }) => {
    const source = await open();
    await seedExample(source);
    await seedCustomer(source, 'OTHER');
    await buy(source, 'old');
    source.clock.set('2026-03-02T11:00:00');
    await buy(source, 'before');
    await buy(source, 'altered', { customer_id: 'OTHER' });
    await buy(source, 'after');
    const { env } = own(
      await ledgerOf(withText(await eventsOf(source), 'SubscribeRequested', 'altered', 'forged')),
    );
    const settings = { ...env, WEBHOOK_SINCE: '2026-03-02 11:00' };
    const damaged = await open(settings);
    const stop = send(damaged);
    await failureOf(damaged, /of account-OTHER .* add it to WEBHOOK_WITHOUT/);
    await receiver.hasTaken('before');
    await stop();
    send(await open({ ...settings, WEBHOOK_WITHOUT: 'catalog, account-OTHER' }));
    await receiver.hasTaken('before', 'after');
  }),
);

test(
  '`serve` posts, and a process without the settings sees its failure',
  withReceiver(async ({ receiver, open }) => {
    const ledger = await open({ WEBHOOK_URL: '', WEBHOOK_SECRET: '' }, { now: Date.now });
    await seedExample(ledger);
    assert.is((await ledger.status()).webhook, null);
    const server = await spawnServer({ ...ledger.env, ...receiver.settings }, ['--no-projections']);
    await buy(ledger, 'served');
    await receiver.hasTaken('served');
    receiver.answer = (response) => response.writeHead(503).end();
    await buy(ledger, 'refused');
    await failureOf(ledger, /answered 503/);
    assert.is((await server.stop()).code, 0);
  }),
);

test('wrong settings are refused, and never quoted', () => {
  const url = 'https://example.com/hook';
  const cases = [
    [{ WEBHOOK_URL: url }, /WEBHOOK_SECRET: is required/],
    [{ WEBHOOK_URL: url, WEBHOOK_SECRET: 'whsec_hidden12' }, /WEBHOOK_SECRET: must be whsec_/],
    [{ WEBHOOK_URL: url, WEBHOOK_SECRET: `hidden words ${SECRET}` }, /WEBHOOK_SECRET: must be whsec_/],
    ...['hidden', 'ftp://hidden', 'https://u:hidden%@example.com', 'https://u:12/hidden@example.com'].map(
      (WEBHOOK_URL) => [{ WEBHOOK_URL, WEBHOOK_SECRET: SECRET }, /WEBHOOK_URL: must be an https/] as const,
    ),
  ] as const;
  for (const [settings, message] of cases)
    assert.throws(
      () => readSettings(settings),
      (error: Error) => message.test(error.message) && !error.message.includes('hidden'),
    );
});

test.run();
