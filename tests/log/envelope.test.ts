import { createHash } from 'node:crypto';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { expectedHash, NO_HASH, recordedHash, encodeDecision } from '../../src/stores/log/envelope.js';
import { decision, EMPTY, HEADER, ids } from './events.js';

const FIELDS =
  '{"$correlationId":"CNV-C1-0123456789abcdef0123","schema_version":1,"actor":"cli:test","trace_id":"trace-1",' +
  '"at":"2026-09-08T02:00:00.000Z","catalog_revision":7';

const sha256 = (...lines: string[]) => createHash('sha256').update(lines.join('\n'), 'utf8').digest('hex');

test('a hash covers the previous hash, the place, the id, the type, the envelope and the data', () => {
  const previous = 'ab'.repeat(32);
  const { events, head } = encodeDecision('account-C1', { revision: 41, hash: previous }, HEADER, [
    { type: 'First', data: { name: '张"😀\\' } },
    { type: 'Second', data: { qty: '1.10' } },
  ]);
  const [one, two] = ids(events) as [string, string];
  const envelopes = [`${FIELDS},"index":0,"count":2`, `${FIELDS},"index":1,"count":2`];
  const first = sha256(
    previous,
    'account-C1',
    '42',
    one,
    'First',
    `${envelopes[0]}}`,
    '{"name":"张\\"😀\\\\"}',
  );
  const second = sha256(first, 'account-C1', '43', two, 'Second', `${envelopes[1]}}`, '{"qty":"1.10"}');
  assert.equal(
    events.map(({ metadata }) => metadata),
    [`${envelopes[0]},"hash":"${first}"}`, `${envelopes[1]},"hash":"${second}"}`],
  );
  assert.equal(events.map(recordedHash), [first, second]);
  assert.equal(head, { revision: 43, hash: second });
});

test('a change to any part of a stored event changes the hash expected of it', () => {
  const event = { ...decision('a', EMPTY, 1).events[0]!, stream: 'a', revision: 0 };
  assert.is(expectedHash(NO_HASH, event), recordedHash(event));
  assert.is.not(expectedHash('0'.repeat(64), event), recordedHash(event));
  for (const change of [
    { stream: 'b' },
    { revision: 1 },
    { id: '00000000-0000-4000-8000-000000000001' },
    { type: 'Other' },
    { data: '{"n":0.0}' },
    { metadata: event.metadata.replace('cli:test', 'cli:else') },
  ]) {
    assert.is.not(
      expectedHash(NO_HASH, { ...event, ...change }),
      recordedHash(event),
      JSON.stringify(change),
    );
  }
});

test('the same decision encoded twice has different ids, or a log would take it for a resend', () => {
  assert.is(new Set(ids([...decision('a', EMPTY, 3).events, ...decision('a', EMPTY, 3).events])).size, 6);
});

test.run();
