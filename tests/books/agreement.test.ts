import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { addDays } from '../../src/domain/dates.js';
import type { StatementItem } from '../../src/features/books/schemas.js';
import { openTestLedger, type TestLedger } from '../support/ledger.js';
import { withTables } from '../support/seeded.js';
import { books, CUSTOMERS, DAYS, FUNDS, keepBook } from './random-book.js';
import { answerOf } from './sources.js';
import { daysFrom } from './steps.js';

const HOLDERS = [...CUSTOMERS, 'GIVER'];
const ALL_TIME = { from: '2000-01-01', to: '2026-12-31' };

const cents = (text = '0') => BigInt(text.replace('.', ''));
const total = (texts: (string | undefined)[]) => texts.reduce((sum, text) => sum + cents(text), 0n);
const ofFund = <Item extends { product_id: string }>(items: Item[], fund: string) =>
  items.filter(({ product_id }) => product_id === fund);
const sharesIn = (items: { product_id: string; qty: string }[], fund: string) =>
  total(ofFund(items, fund).map(({ qty }) => qty));
const same = (a: bigint, b: bigint, what: string) =>
  assert.is(String(a), String(b), `${what}: ${a} and ${b}`);

/** The report's figures that each kind of movement adds its shares to, and takes them from. */
const REPORTED: [kinds: StatementItem['kind'][], into: string, outOf?: string][] = [
  [['subscribe'], 'subscribed_qty'],
  [['convert_in', 'convert_out'], 'converted_in_qty', 'converted_out_qty'],
  [['redeem', 'forced_redeem'], '', 'redeemed_qty'],
  [['opening'], 'loaded_qty'],
  [['adjustment'], 'adjusted_in_qty', 'adjusted_out_qty'],
  [['dividend'], 'reinvested_qty'],
  [['income'], 'carried_in_qty', 'carried_out_qty'],
  [['split'], 'split_in_qty', 'split_out_qty'],
  [['reversal'], 'reversed_in_qty', 'reversed_out_qty'],
  [['transfer_in', 'transfer_out'], 'transferred_in_qty', 'transferred_out_qty'],
];

async function checkPeriod(ledger: TestLedger, period: { from: string; to: string }) {
  const { answer: report, source } = await answerOf(ledger, (source) => ledger.report({ ...period, source }));
  assert.is(source, 'tables');
  const statements = await Promise.all(HOLDERS.map((id) => ledger.statement(id, period)));
  const views = await Promise.all(HOLDERS.map((id) => ledger.holdings(id, { as_of: period.to })));
  const items = statements.flatMap((statement) => statement.items);
  for (const fund of FUNDS) {
    const [figures = {}] = ofFund(report.funds, fund) as Record<string, string>[];
    const { answer: register, source } = await answerOf(ledger, (source) =>
      ledger.register(fund, { as_of: period.to, source }),
    );
    // The youngest opening lots are from the 26th.
    assert.is(source, period.to < '2026-02-26' ? 'log' : 'tables');
    const before = await ledger.register(fund, { as_of: addDays(period.from, -1) });
    for (const [index, { customer_id, opening, closing, items: own }] of statements.entries()) {
      const registered = ({ items }: typeof register) =>
        total(items.filter((it) => it.customer_id === customer_id).map(({ qty }) => qty));
      same(sharesIn(opening, fund) + sharesIn(own, fund), sharesIn(closing, fund), 'opening plus items');
      same(sharesIn(opening, fund), registered(before), 'opening and the register');
      same(sharesIn(closing, fund), registered(register), 'closing and the register');
      same(sharesIn(closing, fund), sharesIn(views[index].items, fund), 'closing and the holdings');
      if (customer_id === 'C2')
        same(sharesIn(closing, fund), cents(register.institution_qty), 'institutions');
    }
    same(
      total([register.in_transit_qty, ...register.items.map(({ qty }) => qty)]),
      cents(register.total_qty),
      'total',
    );
    same(cents(before.total_qty), cents(figures.opening_qty), "the report's opening");
    same(cents(register.total_qty), cents(figures.closing_qty), "the report's closing");
    same(cents(register.in_transit_qty), cents(figures.in_transit_qty), 'in transit');
    for (const [kinds, into, outOf = ''] of REPORTED) {
      const moved = sharesIn(
        items.filter(({ kind }) => kinds.includes(kind)),
        fund,
      );
      same(moved, cents(figures[into]) - cents(figures[outOf]), kinds.join());
    }
    const fees = total([figures.subscribe_fee, figures.diff_fee, figures.redeem_fee]);
    same(total(ofFund(items, fund).map(({ fee }) => fee)), fees, 'fees');
  }
  // What holders pay goes to the funds, or is a fee that no fund keeps.
  const gained =
    total(report.funds.map((it) => it.net_cash)) - total(report.funds.map((it) => it.fee_to_fund));
  same(total(items.flatMap(({ cash, fee }) => [cash, fee])), -gained, "the holders' cash");
  const pending = await ledger.groups({ ...period, status: 'pending', limit: 1000 });
  assert.is(report.pending_orders, pending.items.length);
  return items;
}

async function checkSettlement(ledger: TestLedger) {
  const settled = [];
  for (const date of daysFrom(DAYS[0], DAYS.length + 8))
    settled.push(...(await ledger.settlement({ date })).items);
  for (const { product_id, net_cash } of (await ledger.report(ALL_TIME)).funds) {
    const own = ofFund(settled, product_id);
    same(total(own.map(({ net }) => net)), cents(net_cash), `the net cash of ${product_id}`);
    same(total(own.flatMap(({ lines }) => lines.map(({ net }) => net))), cents(net_cash), 'its lines');
  }
}

test('statements, the register, settlement and the report agree over any period', async () => {
  const date = fc.constantFrom('2026-02-20', ...DAYS);
  const periods = fc.array(fc.tuple(date, date), { minLength: 3, maxLength: 3 });
  const seen = new Set<string>();
  const property = fc.asyncProperty(books, fc.noBias(periods), async (book, dates) => {
    const ledger = await openTestLedger({ settings: await withTables() });
    try {
      await keepBook(ledger, book);
      await ledger.parts.tables.catchUp();
      for (const [from, to] of dates.map((pair) => pair.toSorted())) await checkPeriod(ledger, { from, to });
      for (const { kind, cash } of await checkPeriod(ledger, ALL_TIME))
        seen.add(cash === '0.00' ? kind : `${kind} in cash`);
      await checkSettlement(ledger);
      const { items } = await ledger.groups({ limit: 1000 });
      for (const { status, deferred_from } of items) seen.add(deferred_from ? 'deferred' : status);
    } finally {
      await ledger.close();
    }
  });
  await fc.assert(property, { seed: 20260302, numRuns: 4, endOnFailure: true });
  const inCash = ['subscribe', 'redeem', 'forced_redeem', 'dividend', 'income', 'reversal'].map(
    (kind) => `${kind} in cash`,
  );
  const others =
    'convert_in convert_out opening adjustment dividend income split transfer_in transfer_out reversal deferred pending';
  assert.equal(
    [...inCash, ...others.split(' ')].filter((each) => !seen.has(each)),
    [],
  );
});

test.run();
