import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { SETTING_NAMES } from '../../../src/process/settings.js';
import { V8_FLAGS } from '../node.js';

/** What `host.ts` prints after each file. */
const REPORT = /The test process has (finished the file|exited) after ([\d.]+) s of CPU\.\n/;
/** Tests trust only certificates of their own, and reading a bundle of others doubles the cost of starting Node. */
const WITHHELD = [...SETTING_NAMES, 'NODE_EXTRA_CA_CERTS'];
const SUMMARY = /^ {2}Total: +(\d+)\n {2}Passed: +(\d+)\n {2}Skipped: +(\d+)$/gm;
const OUTPUT_CHARACTERS = 200_000;
const EXIT_GRACE_SECONDS = 20;
/** A test that fails often leaves a handle open, and its file has failed whether it exits or not. */
const FAILED_GRACE_SECONDS = 0.5;

export type FileResult = Awaited<ReturnType<typeof runFile>>;
export type Host = ReturnType<typeof startHost>;

/** Runs one compiled file and judges it by what it printed, since uvu's exit code misses several kinds of failure. */
export async function runFile(host: Host, file: string, deadlineSeconds: number) {
  const started = performance.now();
  const { output, exitCode, overdue } = await host.execute(file, deadlineSeconds);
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
    output: output.replace(REPORT, ''),
    /** Lines that start with `# ` are shown even when the file passes. */
    notes: output.match(/^# .*/gm) ?? [],
    seconds: (performance.now() - started) / 1000,
    cpuSeconds: Number(REPORT.exec(output)?.[2] ?? 0),
  };
}

function summariesIn(output: string) {
  return [...stripVTControlCharacters(output).matchAll(SUMMARY)].map((match) => match.slice(1).map(Number));
}

/** Starts the compiled `host.ts`. It takes one file at a time, and after one that fails it must be ended. */
export function startHost(program: string) {
  const child = spawn(process.execPath, [...V8_FLAGS, program], {
    env: inheritedEnvironment(),
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    // A process group of its own, so that whatever it starts can be ended with it.
    detached: true,
  });
  const streams = [child.stdout!, child.stderr!];
  let onOutput = (_text: string) => {};
  for (const stream of streams) stream.setEncoding('utf8').on('data', (text: string) => onOutput(text));

  function killGroup() {
    try {
      process.kill(-child.pid!, 'SIGKILL');
    } catch {
      // Nothing was left.
    }
  }

  process.on('exit', killGroup);
  const closed = new Promise((resolve) => child.once('close', resolve));
  const exited = once(child, 'exit').then(async ([code, signal]) => {
    killGroup();
    process.off('exit', killGroup);
    // A process that left the group could hold the pipes open for ever.
    await Promise.race([closed, sleep(2000, undefined, { ref: false })]);
    for (const stream of streams) stream.destroy();
    return code ?? signal;
  });

  async function execute(file: string, deadlineSeconds: number) {
    let output = '';
    let overdue = false;
    const allow = (seconds: number) =>
      setTimeout(() => {
        overdue = child.exitCode === null;
        killGroup();
      }, seconds * 1000);
    const timers = [allow(deadlineSeconds)];
    const finished = new Promise<0>((resolve) => {
      onOutput = (text) => {
        output = (output + text).slice(-OUTPUT_CHARACTERS);
        if (REPORT.exec(output)?.[1] === 'finished the file') resolve(0);
        if (!text.includes('  Duration:  ')) return;
        const hasFailed = summariesIn(output).some(([total, passed]) => passed < total);
        timers.push(allow(hasFailed ? FAILED_GRACE_SECONDS : EXIT_GRACE_SECONDS));
      };
    });
    // If it has died, that is the file's result.
    child.send(file, () => {});
    const exitCode = await Promise.race([finished, exited]);
    timers.forEach(clearTimeout);
    return { output: stripVTControlCharacters(output), exitCode, overdue };
  }

  return {
    execute,
    /** A file that calls `process.exit` can pass, and leave no process for the next. */
    isRunning: () => child.connected,
    async end() {
      onOutput = () => {};
      if (child.connected) child.disconnect();
      const patience = setTimeout(killGroup, EXIT_GRACE_SECONDS * 1000);
      await exited.finally(() => clearTimeout(patience));
    },
  };
}

function inheritedEnvironment() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.includes(name)));
}
