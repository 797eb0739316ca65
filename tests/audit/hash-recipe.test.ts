import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { tempFolder } from '../support/ledger.js';
import { busyLedger } from './busy-ledger.js';
import { eventsOf, fileOf, rehashed } from './forgery.js';

const ledger = await busyLedger(11, 2);
const events = await eventsOf(ledger);
const { file, seal } = await ledger.exportTo(join(tempFolder(), 'ledger.jsonl'));
await ledger.close();

const doc = readFileSync(new URL('../../docs/events.md', import.meta.url), 'utf8');
const hasPython = spawnSync('python3', ['--version']).status === 0;

test('the documented recipe gives every stored hash, for text with emoji, quotes and backslashes too', () => {
  assert.ok(events.some(({ data }) => data.includes('\\"三\\" \\\\ 😀')));
  assert.equal(rehashed(events), events);
});

test('every event type and field is documented', () => {
  const fields = events.flatMap(({ data, metadata }) =>
    Object.keys({ ...JSON.parse(data), ...JSON.parse(metadata) }),
  );
  const names = new Set([...events.map(({ type }) => type), ...fields]);
  assert.equal(
    [...names].filter((name) => !doc.includes(`\`${name}\``)),
    [],
  );
});

if (hasPython) {
  test('the documented Python program agrees with the seal, and finds an alteration', () => {
    const program = /```python\n([^]*?)```/.exec(doc)![1]!;
    const run = (path: string) => spawnSync('python3', ['-c', program, path], { encoding: 'utf8' });
    assert.is(run(file).stdout, `${seal.events} ${seal.digest}\n`);
    const altered = fileOf(readFileSync(file, 'utf8').replace('Pledged', 'Lent'));
    assert.match(run(altered).stderr, /^broken at event \d+ of account-CUST-3/);
  });
} else console.log('# No python3: the hash recipe was checked in JavaScript only');

test.run();
