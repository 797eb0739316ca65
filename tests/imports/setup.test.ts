import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { FILE_KINDS } from '../../src/features/imports/schemas.js';
import { runCli } from '../support/cli.js';
import { startTestApi } from '../support/http.js';
import { refusal, tempFolder } from '../support/ledger.js';
import { withDatabase } from '../support/tables.js';
import { openImporting, type ImportingLedger } from './support.js';

const FUND = 'product_id,name,product_type,risk_level,fund_company,ta_code,subscribe_fee_rate';
const ASSESSED = 'customer_id,name,risk_level,risk_expires_at';

async function toDo(ledger: ImportingLedger) {
  const { steps } = await ledger.setup();
  const open = steps.filter(({ state }) => state !== 'done' && state !== 'optional');
  return open.map(({ step, state }) => (state === 'missing' ? step : `${step} ${state}`));
}

test('each step is missing for just as long as an order fails for want of it', async () => {
  const ledger = await openImporting();
  const order = (rest = {}) =>
    ledger.placeOrder({ customer_id: 'K', trade_type: 'subscribe', product_id: 'F', amount: '100', ...rest });
  try {
    assert.equal(await toDo(ledger), ['calendar', 'products', 'fees', 'navs', 'customers', 'assessments']);
    await ledger.load('products', `${FUND}\nF,One,bond,R3,A,T,0`);
    await ledger.load('customers', `${ASSESSED}\nK,Ann,C2,2026-03-10\nOLD,Bob,C5,2026-03-01`);
    await ledger.load('calendar', 'date,is_open\n2026-03-02,1');
    assert.equal(await toDo(ledger), ['calendar', 'fees', 'navs', 'assessments']);
    await refusal(order(), 'CALENDAR_NOT_COVERED');

    await ledger.load('calendar', 'date,is_open\n2026-03-03,1');
    await ledger.load('fees', 'code,min_hold_days,rate\nF,0,0');
    await ledger.load('navs', 'code,date,nav\nF,2026-02-27,1');
    assert.equal(await toDo(ledger), ['calendar partial', 'assessments']);
    await refusal(order(), 'SUITABILITY_BLOCKED');

    await ledger.load('calendar', 'date\n2026-03-04\n2026-05-01');
    await ledger.load('customers', `${ASSESSED}\nK,Ann,C3,2026-03-10`);
    assert.equal([await toDo(ledger), (await order()).result.status], [[], 'pending']);

    // So far the answers came from the log, since nothing had filled the tables.
    const { setup, ok } = await ledger.status({ wait: true });
    assert.equal([setup.ready, ok], [true, true]);
    await ledger.load('products', `${FUND}\nG,Two,bond,R3,A,T,0`);
    assert.equal(await toDo(ledger), ['fees partial', 'navs partial']);
    assert.match((await ledger.setup()).steps[2].message, 'Two (G)');
    ledger.clock.set('2026-03-11T09:00:00');
    assert.ok((await toDo(ledger)).includes('assessments'));
    await refusal(order(), 'SUITABILITY_BLOCKED');

    const sql = "SELECT 1 FROM core_customer WHERE risk_level IN ('C4', 'C5') AND risk_expires_at >= '2026'";
    const [{ detail }] = await withDatabase(ledger.parts.settings, 'core', (db) =>
      db.raw(`EXPLAIN QUERY PLAN ${sql}`),
    );
    assert.match(detail, /^SEARCH .*core_customer_by_assessment/);
  } finally {
    await ledger.close();
  }
});

test('an empty ledger says what it lacks and stays healthy, and every template is read as its kind', async () => {
  const api = await startTestApi();
  try {
    const { body } = await api.ops('GET /api/status');
    assert.equal([body.ok, body.setup.ready, (await api.nobody('GET /readyz')).status], [true, false, 200]);
    assert.match((await api.nobody('GET /metrics')).text, 'ledger_setup_steps_missing 6');
    const { code, stdout } = await runCli(['status'], api.ledger.env);
    assert.equal([code, stdout.includes('Nothing needs attention')], [0, false]);
    assert.match(stdout, /calendar +missing[^]*products +missing[^]*fund-ledger template calendar/);

    for (const kind of FILE_KINDS) {
      for (const language of ['en', 'zh']) {
        const { text } = await api.ops(`GET /api/templates/${kind}/csv`, undefined, {
          'accept-language': language,
        });
        const route = kind === 'orders' ? 'submissions' : `import/${kind}`;
        const answer = await api.ops(`POST /api/${route}`, text, { 'content-type': 'text/csv' });
        // Any header that the reader lacked, had twice or took for a slip would have been refused first.
        assert.is(answer.body.message, 'file: has no rows of data', text);
      }
      const { columns } = (await api.ops(`GET /api/templates/${kind}`)).body;
      assert.equal(
        columns.filter((it) => !/\p{Script=Han}/u.test(it.chinese)),
        [],
      );
    }
  } finally {
    await api.close();
  }
});

test("the command line saves a template in the locale's language, and never over a file", async () => {
  const path = join(tempFolder(), 'fees.csv');
  const save = () => runCli(['template', 'fees', '--output', path], { LC_ALL: 'zh_CN.UTF-8' });
  assert.match(
    (await save()).stdout,
    /holder_type +持有人类型 +选填 +个人（individual）、机构（institution）/,
  );
  assert.is(
    await readFile(path, 'utf8'),
    '\uFEFF基金代码（必填）,持有天数下限（必填）,持有天数上限,赎回费率（必填）,计入基金财产比例,持有人类型,生效日期\r\n',
  );
  assert.is((await save()).code, 1);
});

test.run();
