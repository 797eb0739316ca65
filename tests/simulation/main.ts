/** `npm run simulate -- --seed N` prints one run's trace. `--from A --count N` runs a range. */
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { LONG_RANGE, MUST_HAPPEN } from './checks/coverage.js';
import { simulate } from './simulate.js';

const MAX_FAILURES = 10;

const whole = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { seed: text, from: text, count: text } });
const options = z
  .union([
    z.strictObject({ seed: whole }),
    z.strictObject({ from: whole.default(1), count: whole.default(1000) }),
  ])
  .safeParse({ ...values }).data;

// Exiting, unlike dying of the signal, removes the tables' folder.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

if (!options) {
  console.error('Give --seed N, or --from A --count N, in whole numbers.');
  process.exitCode = 2;
} else {
  const passed = 'seed' in options ? await replay(options.seed) : await runRange(options.from, options.count);
  process.exitCode = passed ? 0 : 1;
}

async function replay(seed: number) {
  const { trace, failure } = await simulate(seed);
  console.log([...trace, failure ?? `Seed ${seed} passes.`].join('\n'));
  return !failure;
}

async function runRange(from: number, count: number) {
  const started = Date.now();
  const totals = new Map<string, number>();
  let [ran, failed] = [0, 0];
  while (ran < count && failed < MAX_FAILURES) {
    const { tally, failure } = await simulate(from + ran++);
    for (const [what, times] of tally) totals.set(what, (totals.get(what) ?? 0) + times);
    if (failure) console.log(`${failure}\n`);
    if (failure) failed++;
    if (ran % 1000 === 0) console.error(`${ran} of ${count} seeds`);
  }
  for (const what of [...totals.keys()].sort())
    console.log(`${String(totals.get(what)).padStart(9)} ${what}`);
  const unmet = ran < LONG_RANGE ? [] : MUST_HAPPEN.filter((what) => !totals.has(what));
  for (const what of unmet) console.log(`No seed met this, so it is no longer tested: ${what}`);
  console.log(
    `${ran} seeds from ${from}: ${failed} failed, in ${Math.round((Date.now() - started) / 1000)} s`,
  );
  return failed === 0 && unmet.length === 0;
}
