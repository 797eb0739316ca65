import type { TradeInput } from '../../../src/domain/kinds/trade/requests.js';
import { dateOf, spell } from '../model/arithmetic.js';
import type { Trade } from '../model/state.js';
import { CUSTOMERS, FUND_IDS } from '../model/terms.js';
import type { Node } from '../world/cluster.js';
import type { World } from '../world/world.js';
import { isDefinite, type Call, type History } from './history.js';

interface Sent {
  readonly customer: string;
  readonly trade: Trade;
}

export type Clients = ReturnType<typeof createClients>;

/** What customers and their agents ask for. They know only what they were answered. */
export function createClients({ random, scheduler, count }: World, { attempt, insist }: History) {
  const customers = Object.keys(CUSTOMERS).slice(0, random.between(1, 3));
  const sent: Sent[] = [];
  const accepted: (Sent & { groupId: string })[] = [];
  const freezes: { customer: string; key: string; freezeId: string }[] = [];
  let freezesSent = 0;

  function size() {
    return spell(BigInt(random.pick([1, 10_000, random.between(1, 15_000), random.between(1, 60_000)])));
  }

  function newTrade(customer: string, key = `key-${sent.length + 1}`): Sent {
    const from = random.chance(0.8) ? random.pick(CUSTOMERS[customer]!.lots)[0] : random.pick(FUND_IDS);
    const into = random.pick(FUND_IDS.filter((fund) => fund !== from));
    const funds = random.pick([{ from, into }, { from, into }, { from }, { into }]);
    const dealing = random.pick(['immediate', 'order'] as const);
    sent.push({ customer, trade: { key, dealing, ...funds, size: size() } });
    return sent.at(-1)!;
  }

  function send({ customer, trade }: Sent) {
    const call: Call = async (ledger, caller) => {
      const submit = trade.dealing === 'order' ? ledger.placeOrder : ledger.trade;
      const { result, replayed } = await submit(inputOf(customer, trade), caller);
      if (replayed) count('answer replayed');
      return { ...result, replayed };
    };
    return insist(async () => {
      const { outcome, answer } = await attempt({ type: 'trade', customer, trade }, call);
      if (outcome === 'ok') accepted.push({ customer, trade, groupId: answer.group_id });
      return isDefinite(outcome);
    });
  }

  function readHoldings(customer: string, node?: Node) {
    const call: Call = async (ledger) => (await ledger.holdings(customer)).items;
    return attempt({ type: 'read holdings', customer }, call, node);
  }

  function freeze(customer: string) {
    const [key, fund, qty] = [`freeze-${++freezesSent}`, random.pick(CUSTOMERS[customer]!.lots)[0], size()];
    const request = { client_request_id: key, product_id: fund, qty, reason: 'Court order' };
    const call: Call = (ledger, caller) => ledger.freeze(customer, request, caller);
    return insist(async () => {
      const { outcome, answer } = await attempt({ type: 'freeze', customer, key, fund, qty }, call);
      if (answer) freezes.push({ customer, key, freezeId: answer.freeze_id });
      return isDefinite(outcome);
    });
  }

  /** Does something with one of the latest items, if there is any. */
  function withRecent<Item>(items: readonly Item[], act: (item: Item) => Promise<unknown>) {
    return items.length > 0 ? act(random.pick(items.slice(-4))) : undefined;
  }

  const sendNew = () => send(newTrade(random.pick(customers)));
  const cancel = () =>
    withRecent(
      accepted.filter(({ trade }) => trade.dealing === 'order'),
      ({ customer, trade: { key }, groupId }) =>
        attempt({ type: 'cancel', customer, key }, (ledger, caller) => ledger.cancel(groupId, caller)),
    );
  const actions = [
    ...Array.from({ length: 7 }, () => sendNew),
    () => withRecent(sent, send),
    () => withRecent(sent, (again) => Promise.all([send(again), send(again)])),
    () => withRecent(sent, ({ customer, trade }) => send(newTrade(customer, trade.key))),
    cancel,
    cancel,
    () => freeze(random.pick(customers)),
    () =>
      withRecent(freezes, ({ customer, key, freezeId }) =>
        attempt({ type: 'release', customer, key }, (ledger, caller) =>
          ledger.release(customer, freezeId, caller),
        ),
      ),
    () => readHoldings(random.pick(customers)),
    () =>
      withRecent(accepted, ({ customer, trade: { key }, groupId }) =>
        attempt({ type: 'read group', customer, key }, (ledger) => ledger.group(groupId)),
      ),
  ];

  async function client() {
    for (let turns = random.between(1, 4); turns > 0; turns--) {
      await scheduler.sleep(random.between(0, random.pick([0, 10, 60])));
      await random.pick(actions)();
    }
  }

  return {
    accepted,
    /** A few clients at once, each with a few requests. */
    rush: () => Promise.all(Array.from({ length: random.between(3, 6) }, client)),
    readAsOf: (owner: string, day: number) =>
      attempt({ type: 'dated view', owner, day }, (ledger) =>
        Promise.all([ledger.holdings, ledger.lots].map((view) => view(owner, { as_of: dateOf(day) }))),
      ),
    readEveryAccount: (node: Node) => Promise.all(customers.map((customer) => readHoldings(customer, node))),
  };
}

function inputOf(customer_id: string, { key, from, into, size }: Trade): TradeInput {
  const parties = { customer_id, client_request_id: key };
  if (!from) return { ...parties, trade_type: 'subscribe', product_id: into!, amount: size };
  if (!into) return { ...parties, trade_type: 'redeem', product_id: from, qty: size };
  return { ...parties, trade_type: 'convert', from_product_id: from, to_product_id: into, qty: size };
}
