import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, readFileSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type * as Package from '../../src/index.js';
import { tempFolder } from '../support/ledger.js';

// Everything measured is the built package, reached as its users reach it.

export type Env = Record<string, string>;

const dist = (path: string) => new URL(`../../dist/src/${path}`, import.meta.url);
const BIN = fileURLToPath(dist('cli/main.js'));
const REPORT_PEAK = `data:text/javascript,process.on('exit',()=>console.error('peak-kb',process.resourceUsage().maxRSS))`;

/** BENCH_PROFILE names a folder for the CPU profiles of the server and the commands. */
function profiling() {
  const folder = process.env.BENCH_PROFILE;
  return folder ? ['--cpu-prof', `--cpu-prof-dir=${folder}`] : [];
}

export function newEnv(more: Env = {}): Env {
  return {
    LEDGER_DATA_DIR: tempFolder(),
    JWT_SECRET: randomBytes(24).toString('hex'),
    LOG_LEVEL: 'error',
    ...more,
  };
}

/** So that each measurement starts from the same ledger. */
export async function withCopy<Value>(env: Env, use: (copy: Env) => Promise<Value>) {
  const LEDGER_DATA_DIR = tempFolder();
  cpSync(env.LEDGER_DATA_DIR!, LEDGER_DATA_DIR, { recursive: true });
  execFileSync('sync');
  return use({ ...env, LEDGER_DATA_DIR }).finally(() => rmSync(LEDGER_DATA_DIR, { recursive: true }));
}

export async function withLibrary<Value>(
  env: Env,
  use: (ledger: Package.Ledger) => Promise<Value>,
  options: Package.LedgerOptions = {},
) {
  const { createLedger } = (await import(dist('index.js').href)) as typeof Package;
  const ledger = await createLedger({ settings: env, projections: false, ...options });
  try {
    return await use(ledger);
  } finally {
    await ledger.close();
  }
}

function start(args: string[], env: Env, cwd?: string) {
  const child = spawn(process.execPath, args, { env, cwd });
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (output.stdout += text));
  child.stderr.on('data', (text) => (output.stderr += text));
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const ended = once(child, 'close').then(([code]) => (process.off('exit', kill), code as number));
  return { child, output, ended };
}

/** Runs a command, which must succeed. */
export async function cli(env: Env, ...args: string[]) {
  const started = performance.now();
  const { output, ended } = start([...profiling(), '--import', REPORT_PEAK, BIN, ...args], env, tempFolder());
  if ((await ended) !== 0)
    throw new Error(`${args.join(' ')} failed:\n${output.stderr}${output.stdout.slice(0, 2000)}`);
  const peakMb = Number([...output.stderr.matchAll(/peak-kb (\d+)/g)].at(-1)?.[1]) / 1024;
  return { seconds: (performance.now() - started) / 1000, peakMb, stdout: output.stdout };
}

/** Any program that prints its address once it listens. */
export async function listening(args: string[], env: Env = {}, cwd?: string) {
  const started = performance.now();
  const { child, output, ended } = start(args, env, cwd);
  const url = await new Promise<string>((resolve, reject) => {
    void ended.then(() => reject(new Error(`${args.join(' ')} ended:\n${output.stderr}`)));
    child.stdout.on('data', () => {
      const address = /http:\/\/[\d.]+:\d+/.exec(output.stdout);
      if (address) resolve(address[0]);
    });
  });
  const memoryMb = (field: 'VmHWM' | 'VmRSS') =>
    Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1]) /
    1024;
  /** Of all its threads. Linux counts user and system time in hundredths of a second. */
  function cpuSeconds() {
    const [user, system] = readFileSync(`/proc/${child.pid}/stat`, 'utf8')
      .split(') ')[1]!
      .split(' ')
      .slice(11);
    return (Number(user) + Number(system)) / 100;
  }
  return {
    url,
    startSeconds: (performance.now() - started) / 1000,
    memoryMb,
    cpuSeconds,
    stop: (signal?: NodeJS.Signals) => (child.kill(signal), ended),
  };
}

export type Server = Awaited<ReturnType<typeof serve>>;

export async function serve(env: Env, nodeOptions: string[] = []) {
  const roles = ['trader', 'ops', 'auditor', 'risk_officer'].flatMap((role) => ['--role', role]);
  const token = (await cli(env, 'token', ...roles)).stdout.trim();
  const server = await listening([...nodeOptions, BIN, 'serve', '--port', '0'], env, tempFolder());
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };

  async function call(path: string, body?: unknown): Promise<any> {
    const response = await fetch(server.url + path, {
      headers,
      method: body ? 'POST' : 'GET',
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  /** A query ends the projections' pause, as any reader's would. */
  async function tablesCurrent() {
    for (;;) {
      await call('/api/groups?limit=1').catch(() => undefined);
      const { projections } = await call('/api/status');
      const stopped = projections.find(({ error }: any) => error);
      if (stopped) throw new Error(stopped.error);
      if (projections.every(({ lag }: any) => lag === 0)) return;
    }
  }

  return { ...server, token, headers, call, tablesCurrent };
}

export async function withServer<Value>(env: Env, use: (server: Server) => Promise<Value>) {
  const server = await serve(env, profiling());
  try {
    await server.tablesCurrent();
    return await use(server);
  } finally {
    await server.stop();
  }
}

/** From what `rebuild --json` printed. On the embedded log, positions count events. */
export function eventsIn(rebuilt: string): number {
  return JSON.parse(rebuilt).projections[0].position;
}
