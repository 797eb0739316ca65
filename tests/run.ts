/** `npm test [-- filter…]`: every test file whose path contains a filter. With `--alone`, each has a process of its own. */
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildPagesIfStale } from './support/console-pages.js';
import { compile } from './support/runner/compile.js';
import { memoryFolder } from './support/runner/memory-folder.js';
import { runFile, startHost, type FileResult, type Host } from './support/runner/run-file.js';
import { shareMysql } from './support/services/mysql.js';

/** Many files spend most of their time waiting, for a page or a timeout. */
const FILES_AT_A_TIME = 3 * availableParallelism();
/** A browser is costly to warm up, and Playwright slows every promise in its process. So few processes have one, and they run nothing else. */
const BROWSERS = Math.ceil(availableParallelism() / 2);
const DEADLINE_SECONDS = Number(process.env.TEST_DEADLINE_SECONDS || 300);

/** Slow files start first and quick ones last, so that the run does not end with one long file and idle cores. */
const SLOW_FOLDERS = /^tests\/(log|operations|simulation|stack|tables|webhooks)\//;
const QUICK_FOLDERS = /^tests\/(day-end|domain|exchange|risk|runtime|tools)\//;
const turnOf = (file: string) => Number(QUICK_FOLDERS.test(file)) - Number(SLOW_FOLDERS.test(file));
/** A file that changes its process for good says so in a comment. */
const WANTS_OWN_PROCESS = /needs a process of its own/;

const filters = process.argv.slice(2).filter((given) => given !== '--alone');
const isEachAlone = process.argv.includes('--alone');
const sourceOf = (file: string) => readFileSync(file, 'utf8');
const files = readdirSync('tests', { recursive: true, encoding: 'utf8' })
  .map((file) => join('tests', file))
  .filter((file) => file.endsWith('.test.ts'))
  .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)))
  .sort((a, b) => turnOf(a) - turnOf(b) || a.localeCompare(b));

const results: FileResult[] = [];
// Exiting, unlike dying of the signal, lets each running file's processes be ended.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

process.env.TMPDIR ||= memoryFolder() ?? tmpdir();
const needsMysql = files.some((file) => sourceOf(file).includes('findMysql('));
const [compiled, mysql] = await Promise.all([
  compile(process.cwd()),
  needsMysql ? shareMysql() : undefined,
  buildPagesIfStale(),
]);
const withBrowser = files.filter((file) => sourceOf(file).includes('browserTests(')).values();
const others = files.filter((file) => !sourceOf(file).includes('browserTests(')).values();
await Promise.all(
  Array.from({ length: FILES_AT_A_TIME }, async (_, index) => {
    if (index < BROWSERS) await runWaitingFiles(withBrowser);
    await runWaitingFiles(others);
  }),
);
await mysql?.stop();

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

async function runWaitingFiles(waiting: Iterable<string>) {
  const newHost = () => ({
    host: startHost(compiled.pathOf('tests/support/runner/host.ts')),
    ran: [] as string[],
  });
  let shared: { host: Host; ran: string[] } | undefined;
  for (const file of waiting) {
    const isAlone = isEachAlone || WANTS_OWN_PROCESS.test(sourceOf(file));
    const { host, ran } = isAlone ? newHost() : (shared ??= newHost());
    const result = { ...(await runFile(host, compiled.pathOf(file), DEADLINE_SECONDS)), file };
    results.push(result);
    print(result, ran);
    ran.push(file);
    if (!isAlone && !result.problem && host.isRunning()) continue;
    await host.end();
    if (!isAlone) shared = undefined;
  }
  await shared?.host.end();
}

function print(
  { file, problem, passed, skipped, seconds, cpuSeconds, output, notes }: FileResult,
  earlier: string[],
) {
  const counts = `${passed} passed${skipped > 0 ? `, ${skipped} skipped` : ''}`;
  const times = `${seconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU`;
  console.log(`${problem ? 'FAIL' : 'ok  '} ${file} (${counts}, ${times})`);
  for (const line of problem ? compiled.traceToSource(output).split('\n') : notes)
    console.log(`     ${line}`);
  if (problem && earlier.length > 0)
    console.log(
      `     Its process had run ${earlier.length} other files, the last being ${earlier.at(-1)}. To rule them out, add --alone.`,
    );
}
