import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { SETTING_NAMES } from '../../../src/process/settings.js';
import { V8_FLAGS } from '../node.js';

/** The shell counts the processor time of the file and of every process that the file waited for. */
const TIMED = ['-c', '"$@"; code=$?; times; exit $code', 'sh'];
const TIMES = /(?:\d+m[\d.,]+s \d+m[\d.,]+s\n){2}/;
/** Tests trust only certificates of their own, and reading a bundle of others doubles the cost of starting Node. */
const WITHHELD = [...SETTING_NAMES, 'NODE_EXTRA_CA_CERTS'];
const SUMMARY = /^ {2}Total: +(\d+)\n {2}Passed: +(\d+)\n {2}Skipped: +(\d+)$/gm;
const OUTPUT_CHARACTERS = 200_000;
const EXIT_GRACE_SECONDS = 20;
/** A test that fails often leaves a handle open, and its file has failed whether it exits or not. */
const FAILED_GRACE_SECONDS = 0.5;

export type FileResult = Awaited<ReturnType<typeof runFile>>;

/** Runs one compiled file and judges it by what it printed, since uvu's exit code misses several kinds of failure. */
export async function runFile(file: string, deadlineSeconds: number) {
  const started = performance.now();
  const { output, exitCode, overdue } = await execute(file, deadlineSeconds);
  const summaries = summariesIn(output);
  const [total = 0, passed = 0, skipped = 0] = summaries[0] ?? [];

  function findProblem() {
    if (overdue && summaries.length === 0) return `it did not finish in ${deadlineSeconds} s`;
    if (summaries.length === 0) return 'it ended without a result: it crashed, or .run() is missing';
    if (summaries.length > 1) return 'uvu started twice: await nothing between two calls of .run()';
    if (passed < total) return `${total - passed} of ${total} did not pass`;
    if (overdue) return 'it did not exit after its tests: a handle is still open';
    if (total + skipped === 0) return 'it has no tests';
    return exitCode === 0 ? undefined : `it exited with ${exitCode}`;
  }

  const problem = findProblem();
  return {
    file,
    problem,
    passed,
    failed: problem === undefined ? 0 : Math.max(1, total - passed),
    skipped,
    output: output.replace(TIMES, ''),
    /** Lines that start with `# ` are shown even when the file passes. */
    notes: output.match(/^# .*/gm) ?? [],
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: cpuSecondsIn(output),
  };
}

function summariesIn(output: string) {
  return [...stripVTControlCharacters(output).matchAll(SUMMARY)].map((match) => match.slice(1).map(Number));
}

function cpuSecondsIn(output: string) {
  const times = [...(TIMES.exec(output)?.[0] ?? '').matchAll(/(\d+)m([\d.,]+)s/g)];
  return times.reduce((sum, [, minutes, seconds]) => sum + 60 * +minutes + +seconds.replace(',', '.'), 0);
}

async function execute(file: string, deadlineSeconds: number) {
  const child = spawn('sh', [...TIMED, process.execPath, ...V8_FLAGS, file], {
    env: inheritedEnvironment(),
    stdio: ['ignore', 'pipe', 'pipe'],
    // A process group of its own, so that whatever it starts can be ended with it.
    detached: true,
  });
  const closed = once(child, 'close');
  let output = '';
  let overdue = false;

  function killGroup() {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // Nothing was left.
    }
  }
  const allow = (seconds: number) =>
    setTimeout(() => {
      overdue = child.exitCode === null;
      killGroup();
    }, seconds * 1000);
  const timers = [allow(deadlineSeconds)];
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-OUTPUT_CHARACTERS);
      if (!text.includes('  Duration:  ')) return;
      const hasFailed = summariesIn(output).some(([total, passed]) => passed < total);
      timers.push(allow(hasFailed ? FAILED_GRACE_SECONDS : EXIT_GRACE_SECONDS));
    });
  }

  process.on('exit', killGroup);
  const [code, signal] = await once(child, 'exit');
  killGroup();
  process.off('exit', killGroup);
  // A process that left the group could hold the pipes open for ever.
  await Promise.race([closed, sleep(2000, undefined, { ref: false })]);
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  timers.forEach(clearTimeout);
  return { output: stripVTControlCharacters(output), exitCode: code ?? signal, overdue };
}

function inheritedEnvironment() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.includes(name)));
}
