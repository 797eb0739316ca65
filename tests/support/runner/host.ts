/**
 * Runs the test files that it is sent, one after another. Loading the product and warming V8 up cost more than most
 * files' tests do, and here that is paid once. A file is over when a process of its own would have exited.
 */
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

const STAT = '/proc/self/stat';
const TICKS_A_SECOND = 100;
/** Node's own code for a top-level `await` that never ends. */
const UNFINISHED = 13;

let cpuBefore = 0;
const intervals = noteIntervals();
process.on('exit', () => report('exited'));
void serve();

async function serve() {
  for (;;) {
    const [file] = await once(process, 'message');
    const environment = { ...process.env };
    let isLoaded = false;
    void import(pathToFileURL(file).href).then(() => (isLoaded = true));
    await once(process, 'beforeExit');
    if (!isLoaded) process.exitCode ||= UNFINISHED;
    // uvu sets 0 when every test has passed. After anything else, this process is not to be trusted with another file.
    if (process.exitCode !== 0) return;

    process.exitCode = undefined;
    Object.assign(globalThis, { UVU_QUEUE: [[null]] });
    for (const interval of intervals.splice(0)) clearInterval(interval);
    for (const name of Object.keys(process.env)) if (!(name in environment)) delete process.env[name];
    Object.assign(process.env, environment);
    report('finished the file');
  }
}

/** A ledger that a file leaves open holds no handle, but it would go on polling. */
function noteIntervals() {
  const started: NodeJS.Timeout[] = [];
  globalThis.setInterval = new Proxy(setInterval, {
    apply: (start, _, values) => (started.push(Reflect.apply(start, globalThis, values)), started.at(-1)),
  });
  return started;
}

function report(what: 'finished the file' | 'exited') {
  const cpu = cpuSeconds();
  console.log(`The test process has ${what} after ${(cpu - cpuBefore).toFixed(2)} s of CPU.`);
  cpuBefore = cpu;
}

/** On Linux, with that of the processes that it has waited for. */
function cpuSeconds() {
  const { user, system } = process.cpuUsage();
  const ofChildren = existsSync(STAT)
    ? readFileSync(STAT, 'utf8').split(') ')[1]!.split(' ').slice(13, 15)
    : [];
  return ofChildren.reduce((sum, ticks) => sum + +ticks / TICKS_A_SECOND, (user + system) / 1e6);
}
