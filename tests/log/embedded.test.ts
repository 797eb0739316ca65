import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { openEmbeddedLog } from '../../src/stores/log/embedded/embedded-log.js';
import { NO_STREAM } from '../../src/stores/log/event-log.js';
import { argsToRun } from '../support/node.js';
import type { Job } from './embedded-writer.js';
import { ids, newEvents, rejection, tempFile } from './events.js';

const WRITER = argsToRun(import.meta.resolve('./embedded-writer.js'));
const children: ChildProcess[] = [];

test.after.each(() => children.splice(0).forEach((child) => child.kill()));

/** `fileBlocks` limits the size of every file that the process writes, which is how a disk fills here. */
async function startWriter(fileBlocks?: number) {
  const script = `${fileBlocks ? `ulimit -f ${fileBlocks} && ` : ''}exec "$@"`;
  const child = spawn('sh', ['-c', script, 'sh', process.execPath, ...WRITER], {
    stdio: ['ignore', 'inherit', 'inherit', 'ipc'],
  });
  children.push(child);
  const died = once(child, 'exit').then(() => [new Error('The writer died.')]);
  async function reply() {
    const [message] = await Promise.race([once(child, 'message'), died]);
    if (message instanceof Error) throw message;
    return message as { stored: string[]; failure?: string };
  }
  await reply();
  return (job: Job) => (child.send(job), reply());
}

async function storedIds(file: string) {
  const log = await openEmbeddedLog(file);
  const events = await log.readStream('shared', 0, 10_000);
  await log.close();
  assert.equal(
    events.map(({ revision }) => revision),
    [...events.keys()],
  );
  return ids(events);
}

test('two processes race on one stream, and each acknowledged event is there once', async () => {
  const file = tempFile();
  const writers = await Promise.all([startWriter(), startWriter()]);
  const results = await Promise.all(writers.map((write) => write({ file, appends: 150 })));
  const acknowledged = results.flatMap(({ stored }) => stored);
  assert.is(acknowledged.length, 300);
  assert.equal((await storedIds(file)).sort(), acknowledged.sort());
});

test('processes that all open a new file at once share one log', async () => {
  const writers = await Promise.all([startWriter(), startWriter(), startWriter()]);
  for (let round = 0; round < 25; round++) {
    const file = tempFile();
    await Promise.all(writers.map((write) => write({ file, appends: 1 })));
    assert.is((await storedIds(file)).length, 3);
  }
});

test('a full disk refuses the append, keeps the earlier ones, and takes more once there is room', async () => {
  const file = tempFile();
  const { stored, failure } = await (await startWriter(4096))({ file, appends: 1000, padding: 100_000 });
  assert.is(failure, 'refused');
  assert.ok(stored.length > 0);
  assert.equal(await storedIds(file), stored);
  await (
    await startWriter()
  )({ file, appends: 1 });
  assert.is((await storedIds(file)).length, stored.length + 1);
});

test("an append waits for another writer's lock, and reads go on meanwhile", async () => {
  const file = tempFile();
  const log = await openEmbeddedLog(file);
  const other = new Database(file).exec('BEGIN IMMEDIATE');
  const outcome = log.append('a', NO_STREAM, newEvents(1));
  assert.is(await Promise.race([outcome, sleep(50, 'waiting')]), 'waiting');
  assert.equal(await log.readStream('a', 0, 1), []);
  other.exec('COMMIT').close();
  assert.is((await outcome).status, 'stored');
  await log.close();
});

test('a file of a newer format is not opened', async () => {
  const file = tempFile();
  new Database(file).exec('PRAGMA user_version = 3').close();
  assert.match((await rejection(openEmbeddedLog(file))).message, 'needs a newer fund-ledger');
});

test.run();
