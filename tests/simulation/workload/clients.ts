import { spell, sum, units } from '../model/arithmetic.js';
import { cutOff, dateOf, HOUR } from '../model/calendar.js';
import { nameOf, restOf, type Holding, type Trade } from '../model/state.js';
import { CUSTOMERS, DISTRIBUTORS, FUND_IDS, MONEY_FUND, NEWCOMER, type Fund } from '../model/terms.js';
import type { Node } from '../world/cluster.js';
import type { World } from '../world/world.js';
import { createBackOffice, type KnownFreeze } from './back-office.js';
import { isDefinite, type Call, type History } from './history.js';
import { adjustmentCommand, tradeInput } from './requests.js';

interface Sent {
  readonly customer: string;
  readonly trade: Trade;
  readonly isSubmitted?: boolean;
}

interface Accepted {
  readonly customer: string;
  readonly name: string;
  readonly trade: Trade;
  readonly groupId: string;
}

export type Clients = ReturnType<typeof createClients>;

/** What customers, distributors and the back office ask for. They know only what they were answered. */
export function createClients(world: World, history: History) {
  const { random, scheduler, count } = world;
  const { attempt, insist } = history;
  const office = createBackOffice(world, history);
  const customers = Object.keys(CUSTOMERS).slice(0, random.between(1, 3));
  const distributors = Object.keys(DISTRIBUTORS);
  const sent: Sent[] = [];
  const accepted: Accepted[] = [];
  const freezes: KnownFreeze[] = [];
  let [freezesSent, adjustmentsSent] = [0, 0];

  const nextKey = () => `key-${sent.length + 1}`;

  /** Round figures too, so that limits, minimums and tiers are met exactly. */
  function size() {
    const round = () => 5000 * random.between(1, 6);
    return spell(
      BigInt(random.pick([1, round(), round(), random.between(1, 15_000), random.between(1, 60_000)])),
    );
  }

  /** Mostly one that the customer started with. */
  function holdingOf(customer: string): Holding {
    const [fund, distributor] = random.pick(CUSTOMERS[customer]!.lots);
    return { fund: random.chance(0.85) ? fund : random.pick(FUND_IDS), distributor };
  }

  /** All that the holding started with, or nearly, so that it is emptied or left with too little. */
  function nearlyAll(customer: string, { fund, distributor }: Holding) {
    const own = CUSTOMERS[customer]!.lots.filter((lot) => lot[0] === fund && lot[1] === distributor);
    const all = sum(own.map((lot) => units(lot[2])));
    return all > 0n ? spell(all - random.pick([0n, 0n, 5n])) : size();
  }

  function newTrade(customer: string, given: Partial<Trade> = {}, isSubmitted = false): Sent {
    const { fund: from, distributor } = holdingOf(customer);
    const into = random.pick(FUND_IDS.filter((fund) => fund !== from));
    const rest = random.chance(0.25) ? { cancelsRest: true as const } : {};
    const trade = {
      key: nextKey(),
      distributor: random.chance(0.01) ? 'UNKNOWN' : distributor,
      dealing: random.pick(['immediate', 'order', 'order'] as const),
      ...random.pick([{ from, into }, { from, into }, { from, ...rest }, { from, ...rest }, { into }]),
      size: random.chance(from === MONEY_FUND ? 0.5 : 0.05)
        ? nearlyAll(customer, { fund: from, distributor })
        : size(),
      ...given,
    };
    sent.push({ customer, trade, isSubmitted });
    return sent.at(-1)!;
  }

  /** Mostly taken before that day's cut-off, but also at it, on the day before, or at a time still to come. */
  function newTimedOrder(day: number, isSubmitted: boolean) {
    const before = () => -random.between(200, 5 * HOUR);
    const offset = random.chance(0.8) ? before() : random.pick([-1, 0, -24 * HOUR, -25 * HOUR, HOUR]);
    return newTrade(
      random.pick(customers),
      { dealing: 'order', appliedAt: cutOff(day) + offset },
      isSubmitted,
    );
  }

  function send({ customer, trade, isSubmitted }: Sent, firstNode?: Node) {
    const nodes = [firstNode];
    const call: Call = async (ledger, caller) => {
      const placeOrder = isSubmitted ? ledger.submitOrder : ledger.placeOrder;
      const submit = trade.dealing === 'order' ? placeOrder : ledger.trade;
      const { result, replayed } = await submit(tradeInput(customer, trade), caller);
      if (replayed) count('answer replayed');
      return { ...result, replayed };
    };
    return insist(async () => {
      const { outcome, answer } = await attempt(
        { type: 'trade', customer, trade, isSubmitted },
        call,
        nodes.pop(),
      );
      if (outcome === 'ok') accepted.push({ customer, name: nameOf(trade), trade, groupId: answer.group_id });
      return isDefinite(outcome);
    });
  }

  function readHoldings(customer: string, node?: Node) {
    const call: Call = async (ledger) => (await ledger.holdings(customer)).items;
    return attempt({ type: 'read holdings', customer }, call, node);
  }

  function readLots(customer: string) {
    const call: Call = async (ledger) =>
      (await ledger.lots(customer)).items.toSorted((a, b) => (a.lot_id < b.lot_id ? -1 : 1));
    return attempt({ type: 'read lots', customer }, call);
  }

  /** This is how a client learns of a deferred order. */
  async function readGroup({ customer, name, trade, groupId }: Accepted) {
    const { answer } = await attempt({ type: 'read group', customer, name }, (ledger) =>
      ledger.group(groupId),
    );
    if (answer?.deferred_to)
      accepted.push({ customer, name: restOf(name), trade, groupId: answer.deferred_to });
    return answer?.deferred_to ? accepted.at(-1) : undefined;
  }

  function cancel({ customer, name, groupId }: Accepted) {
    return attempt({ type: 'cancel', customer, name }, (ledger, caller) => ledger.cancel(groupId, caller));
  }

  function freeze(customer: string, today: number) {
    const holding = holdingOf(customer);
    const job = {
      type: 'freeze',
      customer,
      key: `freeze-${++freezesSent}`,
      ...holding,
      qty: random.chance(0.2) ? nearlyAll(customer, holding) : size(),
      endsOn: random.chance(0.3) ? today + random.pick([0, 0, 1, -1]) : undefined,
      overrides: random.chance(0.4),
    } as const;
    const { key, fund, distributor, qty, endsOn, overrides } = job;
    const request = {
      client_request_id: key,
      product_id: fund,
      distributor_id: distributor,
      qty,
      reason: 'Court order',
      override_orders: overrides,
      ...(endsOn && { ends_on: dateOf(endsOn) }),
    };
    return insist(async () => {
      const { outcome, answer } = await attempt(job, (ledger, caller) =>
        ledger.freeze(customer, request, caller),
      );
      if (answer) freezes.push({ customer, ...holding, qty, name: nameOf(job), freezeId: answer.freeze_id });
      return isDefinite(outcome);
    });
  }

  /** The command that a row of an adjustments file becomes. A credit may be held from a day that February lacks. */
  function adjust(customer: string, today: number) {
    const day = today - random.pick([0, 0, 0, 1, 2, 6, -1]);
    const change = random.pick([
      { qty: `-${size()}` },
      { qty: size() },
      { qty: size(), confirmedOn: day - random.pick([-1, 3, 8, 34, 35]) },
    ]);
    const id = `ADJ-${++adjustmentsSent}`;
    const job = {
      type: 'adjust',
      customer,
      id,
      ...holdingOf(customer),
      day,
      ...change,
      force: random.chance(0.3),
    } as const;
    const call: Call = async ({ services }, caller) =>
      (await services.core.execute(customer, adjustmentCommand(job), caller)).events[0]?.data;
    return insist(async () => isDefinite((await attempt(job, call)).outcome));
  }

  /** Does something with one of the latest items, if there is any. */
  function withRecent<Item>(items: readonly Item[], act: (item: Item) => Promise<unknown>) {
    return items.length > 0 ? act(random.pick(items.slice(-4))) : undefined;
  }

  function transfer(customer: string) {
    const holding = holdingOf(customer);
    return office.transfer(customer, holding, random.chance(0.2) ? nearlyAll(customer, holding) : size());
  }

  const chooseMethod = (customer: string) => office.chooseMethod(customer, holdingOf(customer));

  /** Most accounts that are frozen are soon active again, or little else would happen. */
  async function changeStatus() {
    const customer = random.chance(0.5) ? anyone() : NEWCOMER;
    await office.setStatus(
      customer,
      random.pick(
        customer === NEWCOMER
          ? (['closed', 'closed', 'frozen'] as const)
          : (['frozen', 'frozen', 'closed'] as const),
      ),
    );
    await scheduler.sleep(random.between(0, 60));
    if (random.chance(0.6)) await office.setStatus(customer, 'active');
  }

  const anyone = () => random.pick(customers);
  const orders = () => accepted.filter(({ trade }) => trade.dealing === 'order');
  const times = <Item>(length: number, item: Item) => Array.from({ length }, () => item);
  const actions: ((day: number) => unknown)[] = [
    ...times(9, () => send(newTrade(anyone()))),
    (day) => send(newTimedOrder(day, false)),
    (day) => send(newTimedOrder(day, true)),
    () => withRecent(sent, send),
    () => withRecent(sent, (again) => Promise.all([send(again), send(again)])),
    () => withRecent(sent, ({ customer, trade: { key } }) => send(newTrade(customer, { key }))),
    () =>
      withRecent(sent, (again) =>
        send({ ...again, trade: { ...again.trade, distributor: random.pick(distributors) } }),
      ),
    ...times(2, () => withRecent(orders(), cancel)),
    ...times(2, (day: number) => freeze(anyone(), day)),
    () =>
      withRecent(freezes, ({ customer, name, freezeId }) =>
        attempt({ type: 'release', customer, name }, (ledger, caller) =>
          ledger.release(customer, freezeId, caller),
        ),
      ),
    ...times(2, (day: number) => adjust(anyone(), day)),
    ...times(2, () => transfer(anyone())),
    () =>
      withRecent(freezes, (known) =>
        office.transfer(known.customer, known, random.pick([known.qty, size()]), known),
      ),
    office.repeatTransfer,
    ...times(2, () => withRecent(accepted, office.reverse)),
    () => chooseMethod(anyone()),
    changeStatus,
    () => readHoldings(anyone()),
    () => withRecent(accepted, readGroup),
  ];

  async function client(day: number) {
    for (let turns = random.between(1, 4); turns > 0; turns--) {
      await scheduler.sleep(random.between(0, random.pick([0, 10, 60])));
      await random.pick(actions)(day);
    }
  }

  return {
    accepted,
    /** A few clients at once, each with a few requests. */
    rush: (day: number) => Promise.all(Array.from({ length: random.between(3, 5) }, () => client(day))),
    /** By a trade or a transfer of all the shares, or of so many that a loss is more than the rest. */
    leaveMoneyFund() {
      const customer = anyone();
      const [fund, distributor] = CUSTOMERS[customer]!.lots.find((lot) => lot[0] === MONEY_FUND)!;
      const size = nearlyAll(customer, { fund, distributor });
      if (random.chance(0.3)) return office.transfer(customer, { fund, distributor }, size);
      const into = random.pick([undefined, 'BOND-A'] as const);
      const trade = {
        key: nextKey(),
        distributor,
        dealing: random.pick(['immediate', 'order'] as const),
        from: fund,
        into,
        size,
      };
      sent.push({ customer, trade });
      return send(sent.at(-1)!);
    },
    giveAmidClosing(look: () => Promise<unknown>) {
      const customer = anyone();
      return office.giveAmidClosing(customer, holdingOf(customer), look);
    },
    /** Orders that are priced, and trades of earlier days, can be reversed too. */
    reverseOne: () => withRecent(accepted, office.reverse),
    chooseMethod: () => chooseMethod(anyone()),
    tradeAtOnce: (node: Node) => send(newTrade(anyone(), { dealing: 'immediate' }), node),
    /** A few immediate trades of one holding of the fund, in both directions. */
    async dealIn(fund: Fund) {
      const customer = anyone();
      const [, distributor = 'direct'] = CUSTOMERS[customer]!.lots.find((lot) => lot[0] === fund) ?? [];
      const all = { from: fund, size: nearlyAll(customer, { fund, distributor }) };
      for (let trades = random.between(1, 3); trades > 0; trades--) {
        const legs = random.pick([{ from: fund }, { into: fund }, { into: fund }, all]);
        const trade = { key: nextKey(), distributor, dealing: 'immediate', size: size(), ...legs } as const;
        sent.push({ customer, trade });
        await send(sent.at(-1)!);
      }
    },
    /** Orders for much of a fund, so that the day is one of large redemptions. */
    redeemHeavily(from: Fund) {
      const lots = customers.flatMap((customer) =>
        CUSTOMERS[customer]!.lots.flatMap(([fund, distributor]) =>
          fund === from ? [{ customer, distributor }] : [],
        ),
      );
      const redeem = () => {
        const { customer, distributor } = random.pick(lots);
        const size = spell(BigInt(random.pick([1, 20_000, 25_000, 30_000, random.between(10_000, 40_000)])));
        const rest = random.pick([{}, {}, {}, { cancelsRest: true }, { into: MONEY_FUND }] as const);
        sent.push({
          customer,
          trade: { key: nextKey(), distributor, dealing: 'order', from, size, ...rest },
        });
        return send(sent.at(-1)!);
      };
      return Promise.all(Array.from({ length: random.between(2, 3) }, redeem));
    },
    /** That many orders of a distributor's file, spread over about the time that a run takes to fix the day. */
    submitLate: (day: number, length: number, nodeNow?: () => Node) =>
      Promise.all(
        Array.from({ length }, () =>
          scheduler.sleep(random.between(0, 30)).then(() => send(newTimedOrder(day, true), nodeNow?.())),
        ),
      ),
    /** Those who redeemed look at what they got, and some cancel what was deferred. */
    async lookForRests() {
      for (const order of orders()
        .filter(({ trade }) => !trade.into)
        .slice(-3)) {
        const rest = await readGroup(order);
        if (rest && random.chance(0.4)) await cancel(rest);
      }
    },
    readAsOf: (owner: string, day: number) =>
      attempt({ type: 'dated view', owner, day }, (ledger) =>
        Promise.all([ledger.holdings, ledger.lots].map((view) => view(owner, { as_of: dateOf(day) }))),
      ),
    readEveryAccount: (node: Node) => Promise.all(customers.map((customer) => readHoldings(customer, node))),
    readEveryLot: () => Promise.all(Object.keys(CUSTOMERS).map(readLots)),
  };
}
