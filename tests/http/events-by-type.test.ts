import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { convert, subscribe } from '../support/example.js';
import { startTestApi } from '../support/http.js';
import { CALLER } from '../support/ledger.js';
import { seedExample } from '../support/seed.js';

const api = await startTestApi();
const { ledger } = api;
test.after(() => api.close());

const typesIn = ({ items }: { items: { type: string }[] }) => items.map(({ type }) => type);

test('a filter gives only its types, in order and page by page', async () => {
  await seedExample(ledger);
  await ledger.trade(subscribe('100.00'));
  await ledger.trade(convert('10.00'));
  await ledger.trade(subscribe('600000.00'));
  const ask = async (query: string) => (await api.ops(`GET /api/events?${query}`)).body;
  const first = await ask('type=SubscribeCompleted,ConvertCompleted&limit=2');
  assert.equal(typesIn(first), ['SubscribeCompleted', 'ConvertCompleted']);
  const second = await ask(`type=SubscribeCompleted,ConvertCompleted&limit=2&cursor=${first.next}`);
  assert.equal([typesIn(second), second.next], [['SubscribeCompleted'], null]);
  assert.equal(
    (await ask('type=RiskAlertRaised')).items.map(({ data }: { data: unknown }) => data),
    [null],
  );
  assert.is((await api.ops('GET /api/events?type=ConvertComplete')).status, 422);
});

test('the cursor moves past what the filter leaves out, and one page searches only so far', async () => {
  const { items, next, cursor } = await ledger.events({ type: 'OrderCancelled' });
  assert.equal([items, next, cursor], [[], null, (await ledger.events()).cursor]);

  const events = Array.from({ length: 2500 }, () => ({ type: 'NavsRecorded', data: { navs: [] } }) as const);
  for (const fund of 'ABCDE') await ledger.parts.core.changeNavs(fund, CALLER, () => events);
  await ledger.trade(convert('20.00'));
  const searched = await ledger.events({ type: 'ConvertCompleted', cursor: cursor! });
  assert.equal(searched.items, []);
  const rest = await ledger.events({ type: 'ConvertCompleted', cursor: searched.next! });
  assert.equal([typesIn(rest), rest.next], [['ConvertCompleted'], null]);
});

test.run();
