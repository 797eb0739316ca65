import { setTimeout as sleep } from 'node:timers/promises';
import { suite } from 'uvu';
import * as assert from 'uvu/assert';
import { openEventStoreLog } from '../../src/stores/log/eventstore/eventstore-log.js';
import { assertTablesHold, conversion, seedWorkload } from '../stack/workload.js';
import { eventually } from '../support/eventually.js';
import { REAL_EVENTSTORE, startEventStore, type EventStoreServer } from '../support/eventstore/index.js';
import { openTestLedger, type TestLedger } from '../support/ledger.js';

const CUSTOMERS = ['C1', 'C2', 'C3'];
const COVERED = 100_000;

/** Two ledger nodes are sent the same keys, and send each again until it is answered, as a client would. */
function startTrading(nodes: TestLedger[]) {
  const groups = new Set<string>();
  const round = crypto.randomUUID();
  let setbacks = 0;
  const answers = Array<number>(CUSTOMERS.length * nodes.length).fill(0);
  let trading = true;

  async function client(index: number) {
    const [node, customer] = [nodes[index % nodes.length]!, CUSTOMERS[Math.floor(index / nodes.length)]!];
    while (trading) {
      const request = conversion(customer, `${round}-${answers[index]}`);
      const attempt = () =>
        node.trade(request).then(
          ({ result }) => result,
          ({ code }) => ({ status: code, group_id: '' }),
        );
      await eventually(async () => {
        const { status, group_id } = await attempt();
        if (status !== 'completed') setbacks++;
        assert.is(status, 'completed');
        groups.add(group_id);
      }, 180_000);
      answers[index]!++;
      // Leaves the server time for its elections.
      await sleep(100);
    }
  }

  const clients = Promise.all(answers.map((_, index) => client(index)));
  return {
    groups,
    /** Resolves once every client has had more answers than can have been on their way. */
    async goesOn() {
      const before = [...answers];
      await eventually(() => assert.ok(answers.every((count, index) => count > before[index]! + 2)), 180_000);
    },
    async stalls() {
      const before = setbacks;
      await eventually(() => assert.ok(setbacks > before), 180_000);
    },
    stop: () => ((trading = false), clients),
  };
}

type Trading = ReturnType<typeof startTrading>;
type Fault = (server: EventStoreServer, trading: Trading) => Promise<void>;

function survives(name: string, cluster: boolean, faults: Record<string, Fault>) {
  const test = suite(name);
  let server: EventStoreServer, nodes: TestLedger[];
  const groups = new Set<string>();

  test.before(async () => {
    server = await startEventStore({ cluster });
    // The double elects at once, so waiting as long as for a real server would only slow the test.
    const open = () =>
      openTestLedger({
        settings: { EVENTSTORE_URL: server.url },
        log: REAL_EVENTSTORE
          ? undefined
          : openEventStoreLog(`${server.url}&gossipTimeout=1`, { ownsStream: () => true, timeoutMs: 500 }),
      });
    const seeder = await openTestLedger({ settings: { EVENTSTORE_URL: server.url } });
    await seedWorkload(seeder, CUSTOMERS, COVERED);
    nodes = [seeder, await open(), await open()];
  });
  test.after(async () => {
    await Promise.all(nodes.map((node) => node.close()));
    await server.stop();
  });

  for (const [what, fault] of Object.entries(faults)) {
    test(`each key trades once, and no answered trade is lost, when ${what}`, async () => {
      const [auditor, ...traders] = nodes as [TestLedger, ...TestLedger[]];
      const trading = startTrading(traders);
      try {
        await trading.goesOn();
        await fault(server, trading);
        await trading.goesOn();
      } finally {
        await trading.stop();
      }
      for (const group of trading.groups) groups.add(group);
      assert.equal((await eventually(() => auditor.verify())).discrepancies, []);
      await assertTablesHold(auditor.env, [...groups], COVERED * CUSTOMERS.length);
    });
  }
  test.run();
}

survives('One node', false, {
  async 'it is killed'(server, trading) {
    await server.down();
    await trading.stalls();
    await server.up();
  },
  async 'it is frozen'(server, trading) {
    await server.pause();
    await trading.stalls();
    await server.resume();
  },
});

survives('Three nodes', true, {
  async 'the leader is killed, and comes back'(server, trading) {
    await server.killLeader();
    await trading.goesOn();
    await server.up();
  },
  async 'the leader is frozen, and wakes to find another'(server, trading) {
    await server.freezeLeader();
    await trading.goesOn();
    await server.resume();
  },
});
