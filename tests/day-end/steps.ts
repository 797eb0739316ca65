import * as assert from 'uvu/assert';
import type { TradeInput } from '../../src/domain/kinds/trade/requests.js';
import type { EventLog } from '../../src/stores/log/event-log.js';
import { openTestLedger, resultOf, type TestLedger } from '../support/ledger.js';
import { logPosition } from '../support/scenario.js';
import { seedNav } from '../support/seed.js';
import { printed } from '../support/sheet.js';

export const place = async (ledger: TestLedger, request: TradeInput) =>
  (await resultOf(ledger.placeOrder(request))).group_id;

/** The evening of a trade date, with these funds' NAVs. */
export async function evening(ledger: TestLedger, date: string, navs: Record<string, string>) {
  ledger.clock.set(`${date}T20:00:00`);
  for (const [productId, nav] of Object.entries(navs)) await seedNav(ledger, productId, date, nav);
}

/** Makes a dry run and then the run of its plan, which must report the same. */
export async function confirmAsPlanned(ledger: TestLedger, request: Parameters<TestLedger['confirm']>[0]) {
  const before = await logPosition(ledger);
  const dry = await ledger.confirm({ ...request, dry_run: true });
  assert.is(await logPosition(ledger), before);
  assert.equal(await ledger.confirm({ ...request, plan: dry.plan }), { ...dry, dry_run: false });
  return dry;
}

/** Runs `work` on another node, each of whose appends goes through `append`. */
export async function onNode<Value>(
  ledger: TestLedger,
  append: (stream: string, send: () => ReturnType<EventLog['append']>) => ReturnType<EventLog['append']>,
  work: (node: TestLedger) => Promise<Value>,
) {
  const { log, tables } = ledger.parts;
  const close = async () => {};
  const node = await openTestLedger({
    settings: ledger.env,
    now: ledger.clock.now,
    tables: { ...tables, close },
    log: { ...log, close, append: (...call) => append(call[0], () => log.append(...call)) },
  });
  return work(node).finally(() => node.close());
}

export const KILLED = { status: 'refused', cause: 'killed' } as const;

export const assertVerifies = async (ledger: TestLedger) =>
  assert.equal((await ledger.verify()).discrepancies, []);

/** The worked sheet of a group, whose replay must give its result, and whose sums must work out. */
export async function sheetOf(ledger: TestLedger, groupId: string) {
  const replay = await ledger.replay(groupId);
  assert.equal(replay.differences, []);
  assert.equal(replay.recomputed, await ledger.group(groupId));
  return printed(replay).text;
}
