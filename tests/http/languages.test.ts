import { fileURLToPath } from 'node:url';
import * as assert from 'uvu/assert';
import { translate } from '../../src/index.js';
import { startTestApi } from '../support/http.js';
import { CALLER, refusal, resultOf } from '../support/ledger.js';
import { redeem } from '../support/scenario.js';
import { BOND, CUSTOMER, seedNav } from '../support/seed.js';
import { apiSuite } from './fixture.js';

const test = apiSuite('the language of answers');

const CHINESE = { 'accept-language': 'zh-CN,zh;q=0.9,en;q=0.8' };
const TOO_FEW = {
  en: `Only 50000.00 shares of ${BOND} are free, not 60000.00. Ask for fewer.`,
  zh: `基金 ${BOND} 的可用份额只有 50000.00 份，不足 60000.00 份。请减少份额。`,
};

test('a refusal follows Accept-Language, and keeps its code, key and parameters', async ({ trader }) => {
  const choices = [
    ['zh', 'zh'],
    ['zh-TW', 'zh'],
    ['en;q=0.5, zh-Hans-CN', 'zh'],
    ['en-GB, zh;q=0.9', 'en'],
    ['zh;q=0, *', 'en'],
    ['fr', 'en'],
    ['*', 'en'],
    [';;q=,', 'en'],
  ] as const;
  for (const [header, language] of choices) {
    const { body, headers } = await trader('POST /api/simulate/trade', redeem('60000'), {
      'accept-language': header,
    });
    assert.equal(
      [body.error_code, body.message, headers.get('content-language'), headers.get('vary')],
      ['INSUFFICIENT_SHARES', TOO_FEW[language], language === 'zh' ? 'zh-CN' : 'en', 'Accept-Language'],
      header,
    );
    assert.equal(body.message_i18n, {
      key: 'account.tooFewFree',
      params: {
        product_id: BOND,
        free: '50000.00',
        wanted: '60000.00',
        why: [{ key: 'account.askForFewer', params: {} }],
      },
    });
  }
});

test("each field's problem is in Chinese, under the API's name for the field", async ({ trader, nobody }) => {
  const request = { ...redeem('1.234'), product_id: undefined, on_large_redemption: 'wait', colour: 1 };
  const { body } = await trader('POST /api/orders', request, CHINESE);
  assert.equal(Object.fromEntries(body.fields.map(({ field, message }: any) => [field, message])), {
    product_id: '不能为空',
    qty: '须为大于 0、小于 10^12 的数字，最多 2 位小数',
    on_large_redemption: '须为以下之一：defer、cancel',
    colour: '不是有效的字段',
  });
  assert.match(body.message, 'product_id：不能为空；');
  assert.match(
    (await nobody('GET /api/nothing', undefined, CHINESE)).body.message,
    '没有与该方法和路径对应的接口',
  );
});

test('a batch translates its refusals, and a trade that succeeds has no language', async ({ trader }) => {
  const trades = [redeem('60000'), redeem('1')];
  const { results } = (await trader('POST /api/simulate/trades', { trades }, CHINESE)).body;
  assert.equal([results[0].body.message, results[1].body.status], [TOO_FEW.zh, 'completed']);
  const { headers } = await trader('POST /api/simulate/trade', redeem('1'), CHINESE);
  assert.equal([headers.get('vary'), headers.get('content-language')], [null, null]);
});

test('the API names a route as the remedy, and the library gives either language', async (api) => {
  api.ledger.clock.set('2031-03-03T10:00:00');
  assert.is(
    (await api.trader('POST /api/orders', redeem('1'))).body.message,
    'The trading calendar does not cover 2031. Load it with POST /api/import/calendar.',
  );
  const error = await refusal(api.ledger.trade(redeem('60000'), CALLER), 'INSUFFICIENT_SHARES');
  assert.equal(
    [error.message, translate(error, 'en'), translate(error, 'zh')],
    [TOO_FEW.en, TOO_FEW.en, TOO_FEW.zh],
  );
});

test("a failed order's reason is given later in either language, and its event as it was stored", async (api) => {
  const { ledger, ops, auditor } = api;
  const { group_id } = await resultOf(ledger.placeOrder(redeem('100'), CALLER));
  await ledger.setAccountStatus(CUSTOMER, { status: 'frozen', reason: 'Court order' }, CALLER);
  ledger.clock.set('2026-03-02T20:00:00');
  await seedNav(ledger, BOND, '2026-03-02', '1.0300');
  const [english, chinese] = [
    `The account of ${CUSTOMER} is frozen, so it cannot deal.`,
    `客户 ${CUSTOMER} 的账户已冻结，不能交易。`,
  ];
  assert.is(
    (await ops('POST /api/confirmations', { date: '2026-03-02' }, CHINESE)).body.failed[0].message,
    chinese,
  );
  assert.is((await auditor(`GET /api/groups/${group_id}`, undefined, CHINESE)).body.message, chinese);
  assert.is((await auditor(`GET /api/groups/${group_id}`)).body.message, english);
  const { items } = (await auditor(`GET /api/groups/${group_id}/events`, undefined, CHINESE)).body;
  assert.is(items.at(-1).data.message, english);
});

test('an order that failed under 0.2.0 has its gist in Chinese, beside the English that was stored', async () => {
  const api = await startTestApi();
  try {
    await api.ledger.restoreFrom(
      fileURLToPath(new URL('../fixtures/0.2.0/ledger.jsonl', import.meta.url)),
      CALLER,
    );
    const route = 'GET /api/groups/RED-CUST-2-97f287e6aa51b2953870';
    const stored = 'The trade comes to less than 0.01 share. Trade more.';
    assert.is((await api.auditor(route)).body.message, stored);
    assert.is(
      (await api.auditor(route, undefined, CHINESE)).body.message,
      `确认时份额或金额低于下限。（原始记录：${stored}）`,
    );
  } finally {
    await api.close();
  }
});

test.run();
