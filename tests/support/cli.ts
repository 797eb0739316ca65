import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { Writable } from 'node:stream';
import type { Terminal } from '../../src/interfaces/cli/invocation.js';
import { SETTING_NAMES, type Environment } from '../../src/process/settings.js';
import { argsToRun } from './node.js';
import { tempFolder } from './temp-folder.js';

/** What follows `node` to run the CLI in any folder. */
export const CLI_ARGS = argsToRun(import.meta.resolve('../../src/cli/main.js'));

const START_DEADLINE_MS = 120_000;

const running = new Set<ChildProcessWithoutNullStreams>();
process.once('exit', () => running.forEach((child) => child.kill('SIGKILL')));

function environmentWith(env: Environment): Record<string, string> {
  const inherited = Object.entries(process.env).filter(([name]) => !SETTING_NAMES.includes(name));
  const all = Object.entries({ ...Object.fromEntries(inherited), LC_ALL: 'C.UTF-8', ...env });
  return Object.fromEntries(
    all.flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  );
}

function outcomeOf(code: number | null, output: { stdout: string; stderr: string }) {
  return { code, ...output, json: (): any => JSON.parse(output.stdout) };
}

/**
 * The CLI as a process that has only the settings in `env`, by default in an empty folder, where no `.env` is.
 * `shell` is a line of shell to run first, such as a redirection.
 */
export function spawnCli(args: string[], env: Environment = {}, cwd = tempFolder(), shell?: string) {
  const viaShell = shell ? ['sh', '-c', `${shell}; exec "$@"`, 'sh'] : [];
  const [program, ...rest] = [...viaShell, process.execPath, ...CLI_ARGS, ...args];
  const child = spawn(program, rest, { cwd, env: environmentWith(env) });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  running.add(child);
  const ended = once(child, 'close').then(([code]) => {
    running.delete(child);
    return outcomeOf(code, output);
  });
  return { process: child, output, ended };
}

/** For a test that needs a second process, such as a race. It gives what `runCli` gives. */
export function runCliProcess(args: string[], env: Environment = {}, cwd?: string) {
  const { process: child, ended } = spawnCli(args, env, cwd);
  child.stdin.end();
  return ended;
}

let lastRun: Promise<unknown> = Promise.resolve();

/**
 * Runs a command to its end: `{ code, stdout, stderr, json() }`. It has the settings and the folder that `spawnCli`
 * would give it, but runs in this process, after any earlier one, since starting Node costs far more than a command.
 */
export function runCli(args: string[], env: Environment = {}, cwd = tempFolder()) {
  // These take over their process's signals or its input.
  if (args[0] === 'serve' || args[0] === 'mcp') return runCliProcess(args, env, cwd);
  const run = lastRun.then(() => runHere(args, env, cwd));
  lastRun = run.catch(() => undefined);
  return run;
}

async function runHere(args: string[], env: Environment, cwd: string) {
  const { runCommandLine } = await import('../../src/interfaces/cli/program.js');
  const output = { stdout: '', stderr: '' };
  const into = (name: keyof typeof output) =>
    new Writable({ write: (bytes, _encoding, done) => ((output[name] += bytes), done()) });
  const terminal: Terminal = { env: environmentWith(env), stdout: into('stdout'), stderr: into('stderr') };
  const home = process.cwd();
  process.chdir(cwd);
  await runCommandLine(args, terminal).finally(() => process.chdir(home));
  return outcomeOf(Number(terminal.exitCode ?? 0), output);
}

export type TestServer = Awaited<ReturnType<typeof spawnServer>>;

/** `serve` on a free port, once it listens. `stop` sends a signal and gives what `runCli` gives. */
export async function spawnServer(env: Environment, args: string[] = [], shell?: string) {
  const {
    process: child,
    output,
    ended,
  } = spawnCli(['serve', '--port', '0', ...args], env, undefined, shell);
  const url = await new Promise<string>((resolve, reject) => {
    const fail = () => reject(new Error(`The server did not start:\n${output.stderr}`));
    setTimeout(fail, START_DEADLINE_MS).unref();
    void ended.then(fail);
    child.stdout.on('data', () => {
      const address = /http:\/\/\S+:\d+/.exec(output.stdout);
      if (address) resolve(address[0]);
    });
  });
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), ended);
  return { url, process: child, output, stop };
}
