import * as assert from 'uvu/assert';
import { CALLER, openTestLedger, refusal, resultOf } from '../support/ledger.js';
import { redeem } from '../support/scenario.js';
import { CUSTOMER } from '../support/seed.js';
import { apiSuite, assertRefused } from './fixture.js';

const test = apiSuite("a customer's ETag");
const [GET, PUT] = ['GET', 'PUT'].map((method) => `${method} /api/customers/${CUSTOMER}`);
const assessed = (risk_level) => ({ risk_level, risk_expires_at: '2027-03-01' });

test('the second of two editors is refused, and stores nothing', async ({ trader, ops, ledger }) => {
  const read = (await trader(GET)).headers.get('etag');
  assert.match(read, /^"\w+"$/);
  await resultOf(ledger.trade(redeem('100'), CALLER));
  const first = await ops(PUT, assessed('C1'), { 'if-match': read });
  assert.is(first.status, 200, 'a trade does not change the tag');

  const head = await ledger.parts.log.head();
  const second = await trader(PUT, { name: 'New Name', ...assessed('C5') }, { 'if-match': read });
  assertRefused(second, 412, 'PRECONDITION_FAILED');
  assert.equal(await ledger.parts.log.head(), head);

  const again = await trader(GET);
  assert.equal([again.body, again.headers.get('etag')], [first.body, first.headers.get('etag')]);
  const renamed = await trader(PUT, { name: 'New Name' }, { 'if-match': again.headers.get('etag') });
  assert.equal([renamed.body.name, renamed.body.risk_level], ['New Name', 'C1']);
  assert.ok((await ledger.verify()).ok);
});

test('lists, stars and weak tags mean what RFC 9110 says', async ({ trader }) => {
  const tag = (await trader(GET)).headers.get('etag');
  const absent = 'PUT /api/customers/CUST-NEW';
  for (const [route, headers, status] of [
    [PUT, { 'if-match': `"other", ${tag}` }, 200],
    [PUT, { 'if-match': '*' }, 200],
    [PUT, { 'if-match': `W/${tag}` }, 412],
    [PUT, { 'if-match': tag.replaceAll('"', '') }, 412],
    [PUT, { 'if-match': '' }, 412],
    [PUT, { 'if-none-match': '*' }, 412],
    [PUT, { 'if-none-match': `W/${tag}` }, 412],
    [PUT, { 'if-none-match': '"other"' }, 200],
    [absent, { 'if-match': '*' }, 412],
    [absent, { 'if-none-match': '*' }, 200],
    [absent, { 'if-none-match': '*' }, 412],
  ]) {
    const answer = await trader(route, route === absent ? { name: 'New' } : {}, headers);
    assert.is(answer.status, status, `${route} ${JSON.stringify(headers)}`);
  }
});

test('of editors who race on two nodes, exactly one wins', async ({ ledger }) => {
  const other = await openTestLedger({ settings: ledger.env });
  try {
    await other.customer(CUSTOMER);
    const ifMatch = ledger.etagOf(await ledger.customer(CUSTOMER));
    const edits = [ledger, other, ledger, other].map((node, index) =>
      node.putCustomer(CUSTOMER, { name: `Editor ${index}` }, CALLER, { ifMatch }),
    );
    const outcomes = await Promise.allSettled(edits);
    assert.equal(outcomes.map(({ reason }) => reason?.code ?? 'saved').sort(), [
      ...Array(3).fill('PRECONDITION_FAILED'),
      'saved',
    ]);
    assert.equal(await other.customer(CUSTOMER), await Promise.any(edits));
    await refusal(ledger.putCustomer(CUSTOMER, {}, CALLER, { if_match: ifMatch }), 'VALIDATION_FAILED');
  } finally {
    await other.close();
  }
});

test.run();
