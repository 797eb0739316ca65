import * as assert from 'uvu/assert';
import { onBothEngines } from '../operations/support.js';
import { refusal } from '../support/ledger.js';
import { findMysql } from '../support/services.js';

const test = onBothEngines('finding customers', await findMysql());

const LONG = '中华人民共和国某某省某某市某某县某某乡某某村第一村民小组集体经济组织';
const NAMES = {
  'CUST-1': '王小明',
  'cust-1': '张 三',
  C3: '小明贸易（上海）有限公司',
  C4: '李丽丽',
  C5: 'Mary-Ann O’Neil',
  C6: '阿依古丽·买买提',
  C7: '𠮷田 100%_',
  C8: `${LONG}甲`,
  C9: `${LONG}乙`,
};

test('a search finds parts of names and starts of ids, each customer once', async (open) => {
  const { ledger } = await open();
  await Promise.all(Object.entries(NAMES).map(([id, name]) => ledger.putCustomer(id, { name })));
  const find = async (search: string) =>
    (await ledger.customers({ search })).items.map(({ customer_id }) => customer_id).join(' ');
  const expected = {
    小明: 'CUST-1 C3',
    张三: 'cust-1',
    '贸易(上海)': 'C3',
    古丽买买提: 'C6',
    买: 'C6',
    丽: 'C4 C6',
    𠮷: 'C7',
    'ＡＮＮ o': 'C5',
    neil: 'C5',
    eil: '',
    Cust1: 'CUST-1 cust-1',
    [`${LONG}乙`]: 'C9',
    '%': '',
    "' OR 1": '',
  };
  for (const [search, ids] of Object.entries(expected))
    assert.is((await find(search)).split(' ').sort().join(), ids.split(' ').sort().join(), search);
  assert.equal((await ledger.customers({ search: '张三' })).items, [
    {
      customer_id: 'cust-1',
      name: '张 三',
      risk_level: null,
      risk_expires_at: null,
      assessed_at: null,
      holder_type: 'individual',
    },
  ]);

  await ledger.putCustomer('CUST-1', { name: '王大明' });
  assert.equal([await find('小明'), await find('大明')], ['C3', 'CUST-1']);
  await refusal(ledger.customers({ search: '王'.repeat(201) }), 'VALIDATION_FAILED');
});

test('its pages hold every match once, past any number of former names', async (open) => {
  const { ledger } = await open();
  const ids = Array.from({ length: 300 }, (_, index) => `N${1000 + index}`);
  await Promise.all(ids.map((id) => ledger.putCustomer(id, { name: '赵钱' })));
  await Promise.all(ids.slice(3, 296).map((id) => ledger.putCustomer(id, { name: '孙李' })));
  const first = await ledger.customers({ search: '赵', limit: 4 });
  const second = await ledger.customers({ search: '赵', limit: 4, cursor: first.next! });
  assert.equal(
    [...first.items, ...second.items].map(({ customer_id }) => customer_id),
    [...ids.slice(0, 3), ...ids.slice(296)],
  );
  assert.is(second.next, null);
});

test.run();
