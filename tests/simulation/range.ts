import { fork, type ChildProcess } from 'node:child_process';
import { LONG_RANGE, MUST_HAPPEN } from './checks/coverage.js';
import type { Outcome } from './worker.js';

const MAX_FAILURES = 10;
/** Every core has a process of its own, and nearly all that a run makes is garbage by its end. */
const WORKER_FLAGS = ['--single-threaded-gc', '--min-semi-space-size=64', '--max-semi-space-size=64'];

/** Runs the seeds in that many processes, and prints the failures and the counts. Says whether all is well. */
export async function runRange(workerFile: string, from: number, count: number, jobs: number) {
  const started = Date.now();
  const totals = new Map<string, number>();
  let [sent, ran, failed] = [0, 0, 0];

  async function work() {
    const worker = fork(workerFile, { execArgv: WORKER_FLAGS });
    await reply(worker, 'its start');
    while (sent < count && failed < MAX_FAILURES) {
      const seed = from + sent++;
      worker.send(seed);
      const { tally, failure } = await reply(worker, `seed ${seed}`);
      for (const [what, times] of tally) totals.set(what, (totals.get(what) ?? 0) + times);
      if (failure) console.log(`${failure}\n`);
      if (failure) failed++;
      if (++ran % 1000 === 0) console.error(`${ran} of ${count} seeds`);
    }
    worker.disconnect();
  }
  await Promise.all(Array.from({ length: Math.min(jobs, count) }, work));

  for (const what of [...totals.keys()].sort())
    console.log(`${String(totals.get(what)).padStart(9)} ${what}`);
  const unmet = ran < LONG_RANGE ? [] : MUST_HAPPEN.filter((what) => !totals.has(what));
  for (const what of unmet) console.log(`No seed met this, so it is no longer tested: ${what}`);
  console.log(
    `${ran} seeds from ${from}: ${failed} failed, in ${Math.round((Date.now() - started) / 1000)} s`,
  );
  return failed === 0 && unmet.length === 0;
}

function reply(worker: ChildProcess, task: string) {
  return new Promise<Outcome>((resolve, reject) => {
    const fail = () => reject(new Error(`A process of the simulator ended during ${task}.`));
    worker.once('exit', fail).once('message', (outcome: Outcome) => {
      worker.off('exit', fail);
      resolve(outcome);
    });
  });
}
