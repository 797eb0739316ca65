import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { startEventStore, type EventStoreServer } from '../support/eventstore/index.js';
import { openTestLedger, refusal, resultOf, type TestLedger } from '../support/ledger.js';
import { BOND, CUSTOMER, EXAMPLE, seedCustomer, seedExample, STOCK } from '../support/seed.js';
import { findMysql, findRedis } from '../support/services.js';
import { conversion, rowsOf } from './workload.js';

const [mysql, redis] = await Promise.all([findMysql(), findRedis()]);

for (const onEventStore of [false, true]) {
  for (const onMysql of [false, true]) {
    for (const onRedis of [false, true]) behavesAlike(onEventStore, onMysql, onRedis);
  }
}

const last = suite();
last.after(async () => void (await Promise.all([mysql?.stop(), redis?.stop()])));
last.run();

/** One story, told on two nodes that share the stores. */
function behavesAlike(onEventStore: boolean, onMysql: boolean, onRedis: boolean) {
  const name = `${onEventStore ? 'EventStoreDB' : 'embedded log'}, ${onMysql ? 'MySQL' : 'SQLite'}, ${onRedis ? 'Redis' : 'no Redis'}`;
  const tests = suite(name);
  if ((onMysql && !mysql) || (onRedis && !redis)) {
    tests.skip(name);
    return tests.run();
  }
  let eventStore: EventStoreServer | undefined;
  let a: TestLedger;
  let b: TestLedger;

  tests.before(async () => {
    eventStore = onEventStore ? await startEventStore() : undefined;
    const settings = {
      EVENTSTORE_URL: eventStore?.url,
      ...(onMysql && (await mysql!.newSettings({ migrated: true }))),
      ...(onRedis && redis!.newSettings()),
    };
    a = await openTestLedger({ settings });
    b = await openTestLedger({ settings: a.env });
    await seedExample(a);
  });
  tests.after(async () => {
    await Promise.all([a?.close(), b?.close()]);
    mysql?.takeBack();
    await eventStore?.stop();
  });

  tests('runs on the stores that were asked for', async () => {
    const { log, tables, coordination } = a.parts;
    const inUse = [
      log.kind !== 'embedded',
      tables.engine === 'mysql',
      (await coordination.status()) === 'up',
    ];
    assert.equal(inUse, [onEventStore, onMysql, onRedis]);
  });

  tests('converts the example once, and answers a repeat on either node', async () => {
    const request = { ...EXAMPLE, client_request_id: 'a-1' };
    const [first, twin] = await Promise.all([a.trade(request), a.trade(request)]);
    assert.is((first.result as any).in_qty, '53456.95');
    assert.equal([twin, await b.trade(request)], Array(2).fill({ result: first.result, replayed: true }));
    await refusal(b.trade({ ...request, qty: '1.00' }), 'IDEMPOTENCY_KEY_REUSED');
    await refusal(b.trade({ ...request, client_request_id: 'A-1' }), 'INSUFFICIENT_SHARES');
  });

  tests('shows it in the tables, to a node that did not write it', async () => {
    await b.parts.tables.catchUp();
    const holdings = (await rowsOf(b.env, 'core_holding')).map((row) => [row.product_id, row.qty]);
    assert.equal(Object.fromEntries(holdings), { [BOND]: '0.00', [STOCK]: '53456.95' });
    const [detail, ...others] = await rowsOf(b.env, 'risk_convert_detail');
    assert.equal(
      [detail.status, detail.out_amount, detail.redeem_fee, others],
      ['completed', '51500.00', '463.50', []],
    );
  });

  tests('lets 10 of 20 racing requests have the shares that cover 10', async () => {
    await seedCustomer(a, 'RACER', [[BOND, '1000', 400]]);
    const outcomes = await Promise.all(
      Array.from({ length: 20 }, (_, n) =>
        (n % 2 ? a : b).trade(conversion('RACER', `key-${n}`)).then(
          ({ result }) => result.status,
          (error) => error.code,
        ),
      ),
    );
    assert.equal(outcomes.sort(), [...Array(10).fill('INSUFFICIENT_SHARES'), ...Array(10).fill('completed')]);
    assert.is((await a.parts.tables.groups({ customer_id: 'RACER' })).items.length, 10);
  });

  tests('blocks an unsuitable conversion, and raises its alert', async () => {
    await seedCustomer(a, 'CAUTIOUS', [[BOND, '100', 400]], { risk_level: 'C1' });
    await refusal(b.trade(conversion('CAUTIOUS', 'key')), 'SUITABILITY_BLOCKED');
    assert.is((await a.holdings('CAUTIOUS')).items[0]!.qty, '100.00');
    assert.is((await a.parts.tables.alerts({ customer_id: 'CAUTIOUS', rule: 'R-02' })).items.length, 1);
  });

  tests("reserves an order's shares until the other node cancels it", async () => {
    await seedCustomer(a, 'PATIENT', [[BOND, '100', 400]]);
    const order = await resultOf(a.placeOrder(conversion('PATIENT', 'order')));
    await refusal(b.trade(conversion('PATIENT', 'now')), 'INSUFFICIENT_SHARES');
    assert.is((await b.cancel(order.group_id)).status, 'cancelled');
    assert.is((await resultOf(a.trade(conversion('PATIENT', 'now')))).status, 'completed');
  });

  tests('knows everything after a restart', async () => {
    const before = await a.holdings(CUSTOMER);
    await Promise.all([a.close(), b.close()]);
    a = await openTestLedger({ settings: a.env });
    assert.equal(await a.holdings(CUSTOMER), before);
    assert.ok((await a.trade({ ...EXAMPLE, client_request_id: 'a-1' })).replayed);
  });

  tests.run();
}
