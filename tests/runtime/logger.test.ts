import { spawnSync } from 'node:child_process';
import { PassThrough } from 'node:stream';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { createLogger } from '../../src/process/logger.js';
import { eventually } from '../support/eventually.js';
import { LOADER_ARGS } from '../support/node.js';

const MIB = 1024 * 1024;

test('an unread stream holds a bounded backlog, and the lines that were lost are counted', async () => {
  const stream = new PassThrough();
  const logger = createLogger('info', stream);
  for (let line = 0; line < 200; line++) logger.info({ filler: 'x'.repeat(MIB / 10) }, 'filler');
  assert.ok(stream.writableLength < 9 * MIB);
  let text = '';
  stream.setEncoding('utf8').on('data', (more) => (text += more));
  await eventually(() => assert.ok(text.includes('log lines lost')));
  const lines = text.trim().split('\n');
  assert.is(lines.length - 1 + JSON.parse(lines.at(-1)).lines, 200);
});

test("a host's process outlives standard error on a full disk", () => {
  const program = `
    const { createLogger } = await import(${JSON.stringify(import.meta.resolve('../../src/process/logger.js'))});
    const logger = createLogger('info');
    for (let turn = 0; turn < 3; turn++) {
      for (const message of ['one', 'two']) logger.info({}, message);
      await new Promise(setImmediate);
    }
    console.log('alive');`;
  const node = [process.execPath, ...LOADER_ARGS, '--input-type=module', '-e', program];
  // A limit of 0 on a file's size stands in for a full disk wherever there is a shell.
  const script = 'log=$(mktemp); exec 2>"$log"; rm "$log"; ulimit -f 0; TSX_DISABLE_CACHE=1 exec "$@"';
  const { status, stdout } = spawnSync('sh', ['-c', script, 'sh', ...node], { encoding: 'utf8' });
  assert.equal([status, stdout], [0, 'alive\n']);
});

test.run();
