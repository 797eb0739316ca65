import fc from 'fast-check';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { changedWatchlistEntries, type WatchlistChange } from '../../src/domain/catalog/changes.js';
import { createNameMatcher } from '../../src/domain/risk/names/matcher.js';
import { CALLER, openTestLedger, resultOf, type TestLedger } from '../support/ledger.js';
import { assertHas, eventTypes, subscribe } from '../support/scenario.js';
import { seedCustomer, seedFunds } from '../support/seed.js';

const entry = (name: string, entry_id = 'W1') => ({ entry_id, name, aliases: [], list: null, active: true });
const similarity = (customer: string, listed: string) =>
  createNameMatcher([entry(listed)], '0.85')(customer)[0]?.similarity;

test('case, width, spacing and the order of surname and given name do not matter', () => {
  for (const [customer, listed] of [
    ['JOHN  SMITH', 'john smith'],
    ['Ｊｏｈｎ　Ｓｍｉｔｈ', 'John Smith'],
    ['Smith, John', 'John Smith'],
    ['JohnSmith', 'Smith John'],
    ['van der Berg Anna', 'Anna van der Berg'],
    ['张　伟', '张伟'],
    ['小明 王', '王小明'],
    ['小明王', '王 小 明'],
    ['约翰·史密斯', '约翰 史密斯'],
  ]) {
    assert.is(similarity(customer!, listed!), '1.0000', `${customer} / ${listed}`);
  }
});

test('a Chinese name meets a Latin one through its pinyin, with the surname’s own reading', () => {
  for (const [chinese, latin] of [
    ['王小明', 'Xiaoming Wang'],
    ['王小明', 'WANG Xiao-ming'],
    ['欧阳修', 'Xiu Ouyang'],
    ['单雄信', 'Shan Xiongxin'],
    ['曾国藩', 'Guofan Zeng'],
    ['吕布', 'Lyu Bu'],
    ['吕布', 'Bu Lv'],
  ]) {
    assert.is(similarity(chinese!, latin!), '1.0000', `${chinese} / ${latin}`);
    assert.is(similarity(latin!, chinese!), '1.0000', `${latin} / ${chinese}`);
  }
});

test('traditional characters meet simplified ones, except in an audit of the first rules', () => {
  for (const [one, other] of [
    ['張偉', '张伟'],
    ['國華 陳', '陈国华'],
    ['長孫無忌', '无忌 长孙'],
    ['衞青', '衛青'],
    ['單雄信', 'Shan Xiongxin'],
  ]) {
    assert.is(similarity(one!, other!), '1.0000', `${one} / ${other}`);
    assert.is(similarity(other!, one!), '1.0000', `${other} / ${one}`);
    assert.equal(createNameMatcher([entry(one!)], '0.85', 1)(other!), []);
  }
  assert.is(similarity('王乾', 'Wang Qian'), '1.0000', 'a character of both scripts keeps its own reading');
});

test('a customer who is listed in the other script is reported, and the alert verifies', async () => {
  const ledger = await openTestLedger();
  await list(ledger, { entry_id: 'W1', name: '張偉' });
  await seedCustomer(ledger, 'C1', [], { name: '张伟' });
  assertHas(await ledger.profile('C1'), { level: 'high', rules: ['AML'] });
  assert.equal((await ledger.verify()).discrepancies, []);
  await ledger.close();
});

test('similarity is 1 − edits / longer length, and the threshold counts', () => {
  assert.is(similarity('Jon Smith', 'John Smith'), '0.8889');
  assert.is(similarity('Jon Smyth', 'John Smith'), undefined);
  assert.is(similarity('abcdefghijklmnopqxyz', 'abcdefghijklmnopqrst'), '0.8500');
  assert.is(similarity('章维', '张维'), undefined, 'homophones are different names');
  assert.is(similarity('---', '...'), undefined);
});

function editDistance(a: string, b: string) {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (const [i, letter] of [...a].entries()) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++)
      next.push(Math.min(row[j + 1]! + 1, next[j]! + 1, row[j]! + Number(letter !== b[j])));
    row = next;
  }
  return row[b.length]!;
}

test('the index finds exactly what comparing with every entry finds', () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b'), minLength: 1, maxLength: 16, size: 'max' });
  const property = fc.property(
    fc.array(name, { minLength: 40, maxLength: 60 }),
    name,
    fc.integer({ min: 10, max: 100 }),
    (names, query, percent) => {
      const entries = names.map((listed, index) => entry(listed, `W${100 + index}`));
      const expected = entries.filter(({ name: listed }) => {
        const longer = Math.max(listed.length, query.length);
        return (longer - editDistance(listed, query)) * 100 >= percent * longer;
      });
      const found = createNameMatcher(entries, String(percent / 100))(query);
      assert.equal(
        found.map((match) => match.entry_id),
        expected.map((match) => match.entry_id),
      );
    },
  );
  fc.assert(property, { seed: 20260302, numRuns: 500 });
});

const list = (ledger: TestLedger, ...changes: WatchlistChange[]) =>
  ledger.parts.core.changeCatalog(CALLER, (catalog) => [
    { type: 'WatchlistUpdated', data: { entries: changedWatchlistEntries(catalog, changes) } },
  ]);

test('a scan, a trade and a new name each raise an alert, once for each customer and entry', async () => {
  const ledger = await openTestLedger();
  await seedFunds(ledger);
  for (const [id, name] of [
    ['SCANNED', '王小明'],
    ['TRADING', 'Wang Xiaoming'],
    ['RETIRED', 'Old Name'],
    ['CLEAN', '李四'],
  ]) {
    await seedCustomer(ledger, id!, [], { name });
  }
  await list(
    ledger,
    { entry_id: 'W1', name: 'Somebody Else', aliases: ['Xiaoming Wang'] },
    { entry_id: 'W2', name: 'Old Name', active: false },
  );
  const trade = async () =>
    eventTypes(ledger, (await resultOf(ledger.trade(subscribe('100', { customer_id: 'TRADING' })))).group_id);
  assert.ok((await trade()).includes('RiskAlertRaised'));
  assert.not((await trade()).includes('RiskAlertRaised'));

  const scan = await ledger.scanNames();
  assertHas(scan, { scanned: 4, alerts_raised: 1 });
  assert.equal(
    scan.matches.map((match) => [match.customer_id, match.matched_name]),
    [
      ['SCANNED', 'Xiaoming Wang'],
      ['TRADING', 'Xiaoming Wang'],
    ],
  );
  assertHas(await ledger.scanNames(), { alerts_raised: 0 });

  await ledger.putCustomer('CLEAN', { name: 'somebody else' });
  assert.equal((await ledger.alerts({ rule: 'AML' })).items.map((alert) => alert.customer_id).sort(), [
    'CLEAN',
    'SCANNED',
    'TRADING',
  ]);
  assertHas(await ledger.profile('SCANNED'), { level: 'high', rules: ['AML'] });
  await ledger.close();
});

test('a dismissed match does not cover a new name, or a new alias', async () => {
  const ledger = await openTestLedger();
  await list(ledger, { entry_id: 'W1', name: 'John Smith' });
  const rename = (name: string) => ledger.putCustomer('C', { name });
  const dismissOpen = async () => {
    const { items } = await ledger.alerts({ status: 'open' });
    for (const { alert_id } of items)
      await ledger.handleAlert(alert_id, { decision: 'dismissed', note: 'no' });
    return items.map(({ rules }) => `${rules[0]?.matched_name} ${rules[0]?.observed}`);
  };
  await rename('Jon Smith');
  assert.equal(await dismissOpen(), ['John Smith 0.8889']);
  await rename('SMITH, Jon');
  assert.equal(await dismissOpen(), [], 'another spelling is the same name');
  await rename('John Smith');
  assert.equal(await dismissOpen(), ['John Smith 1.0000']);
  await rename('Jon Smith');
  assert.equal(await dismissOpen(), []);
  await list(ledger, { entry_id: 'W1', name: 'John Smith', aliases: ['Jon Smith'] });
  await ledger.scanNames();
  assert.equal(await dismissOpen(), ['Jon Smith 1.0000']);
  assert.equal((await ledger.verify()).discrepancies, []);
  await ledger.close();
});

test.run();
