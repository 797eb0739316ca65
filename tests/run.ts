/** `npm test [-- filter…]`: every test file whose path contains a filter, each in a process of its own. */
import { readdirSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildPagesIfStale } from './support/console-pages.js';
import { compile } from './support/runner/compile.js';
import { memoryFolder } from './support/runner/memory-folder.js';
import { runFile, type FileResult } from './support/runner/run-file.js';

const FILES_AT_A_TIME = 2 * availableParallelism();
const DEADLINE_SECONDS = Number(process.env.TEST_DEADLINE_SECONDS || 300);

/** These start first, so that the run does not end with one long file and idle cores. */
const SLOW_FOLDERS = /^tests\/(console|operations|simulation|stack|tables|webhooks)\//;

const filters = process.argv.slice(2);
const files = readdirSync('tests', { recursive: true, encoding: 'utf8' })
  .map((file) => join('tests', file))
  .filter((file) => file.endsWith('.test.ts'))
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .sort((a, b) => Number(SLOW_FOLDERS.test(b)) - Number(SLOW_FOLDERS.test(a)) || a.localeCompare(b));

const results: FileResult[] = [];
// Exiting, unlike dying of the signal, lets each running file's processes be ended.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

process.env.TMPDIR ||= memoryFolder() ?? tmpdir();
await buildPagesIfStale();
const compiled = await compile(process.cwd());
const waiting = files.values();
await Promise.all(Array.from({ length: FILES_AT_A_TIME }, runWaitingFiles));

const total = (count: 'passed' | 'failed' | 'skipped') => results.reduce((sum, file) => sum + file[count], 0);
const failures = results.filter((result) => result.problem !== undefined);
const skipsFail = process.env.CI === 'true' && total('skipped') > 0;

console.log();
for (const { file, problem } of failures) console.log(`Failed: ${file}: ${problem}`);
if (files.length === 0) console.log(`No test file matches: ${filters.join(' ')}`);
if (total('skipped') > 0)
  console.log('Skipped tests need MySQL, Redis or Chromium: see docs/development.md.');
if (skipsFail) console.log('No test may be skipped when CI=true.');
console.log(`${total('passed')} passed, ${total('failed')} failed, ${total('skipped')} skipped`);
process.exitCode = files.length === 0 || failures.length > 0 || skipsFail ? 1 : 0;

async function runWaitingFiles() {
  for (const file of waiting) {
    const result = { ...(await runFile(compiled.pathOf(file), DEADLINE_SECONDS)), file };
    results.push(result);
    const { problem, passed, skipped, seconds, cpuSeconds, output, notes } = result;
    const counts = `${passed} passed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
    const times = `${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU`;
    console.log(`${problem ? 'FAIL' : 'ok  '} ${file} (${counts}, ${times})`);
    for (const line of problem ? compiled.traceToSource(output).split('\n') : notes)
      console.log(`     ${line}`);
  }
}
