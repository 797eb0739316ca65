import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_DEADLINE_MS = 120_000;

export interface Killable {
  /** SIGKILL. Its files stay. */
  kill(): Promise<void>;
  /** Kills it if need be, and starts it on the same port and files. */
  restart(): Promise<void>;
  /** SIGSTOP: connections stay open and get no answer. */
  pause(): void;
  resume(): void;
}

/** The program's `--version` line, or undefined if it is not on PATH. */
export function versionOf(program: string) {
  const { status, stdout } = spawnSync(program, ['--version'], { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

interface Program {
  readonly name: string;
  /** Fills the folder and gives the arguments. */
  prepare(place: { folder: string; port: number; logFile: string }): string[] | Promise<string[]>;
  /** What it logs once it accepts connections. */
  readonly ready: RegExp;
  readonly env?: NodeJS.ProcessEnv;
}

/** Runs a server on a free port in a folder of its own. Neither outlives this process, however it ends. */
export async function startProgram({ name, prepare, ready, env }: Program) {
  const folder = mkdtempSync(join(tmpdir(), `fund-ledger-${basename(name)}-`));
  const logFile = join(folder, 'server.log');
  const reaper = startReaper(folder);
  const port = await freePort();
  const args = await prepare({ folder, port, logFile });
  let child: ChildProcess | undefined;

  const running = () => child?.exitCode === null && child.signalCode === null;
  const outputFile = join(folder, 'output.log');
  const log = () =>
    [logFile, outputFile].map((file) => readFileSync(file, { encoding: 'utf8', flag: 'a+' })).join('');

  async function kill() {
    if (!running()) return;
    child!.ref();
    child!.kill('SIGKILL');
    await once(child!, 'exit');
  }

  async function restart() {
    await kill();
    rmSync(logFile, { force: true });
    const output = openSync(outputFile, 'w');
    child = spawn(name, args, { cwd: folder, env, stdio: ['ignore', output, output] });
    closeSync(output);
    child.on('exit', () => reaper.watch(undefined));
    child.unref();
    reaper.watch(child.pid);
    const deadline = performance.now() + START_DEADLINE_MS;
    while (!ready.test(log())) {
      if (!running() || performance.now() > deadline) throw new Error(`${name} did not start:\n${log()}`);
      await sleep(20);
    }
  }

  await restart();
  const controls: Killable = {
    kill,
    restart,
    pause: () => void child!.kill('SIGSTOP'),
    resume: () => void child!.kill('SIGCONT'),
  };
  return { port, folder, controls, stop: () => kill().then(reaper.finish) };
}

/** A shell that reads process ids until its input closes, then kills the last and removes the folder. */
function startReaper(folder: string) {
  const script = 'while read -r line; do pid=$line; done; [ -z "$pid" ] || kill -9 "$pid"; rm -rf "$0"';
  const shell = spawn('sh', ['-c', script, folder], { stdio: ['pipe', 'ignore', 'ignore'], detached: true });
  shell.unref();
  (shell.stdin as Socket).unref();
  return {
    watch: (pid: number | undefined) => void shell.stdin.write(`${pid ?? ''}\n`),
    finish: () => void shell.stdin.end(),
  };
}
