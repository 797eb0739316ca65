/** `npm run simulate -- --seed N` prints one run's trace. `--from A --count N [--jobs J]` runs a range. */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { runRange } from './range.js';

const whole = z
  .string()
  .regex(/^\d{1,15}$/)
  .transform(Number);
const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { seed: text, from: text, count: text, jobs: text } });
const options = z
  .union([
    z.strictObject({ seed: whole }),
    z.strictObject({
      from: whole.default(1),
      count: whole.default(1000),
      jobs: whole.refine((jobs) => jobs > 0).default(availableParallelism()),
    }),
  ])
  .safeParse({ ...values }).data;

// Exiting, unlike dying of the signal, removes the tables' folder.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

if (!options) {
  console.error('Give --seed N, or --from A --count N and perhaps --jobs J, in whole numbers.');
  process.exitCode = 2;
} else {
  const folder = await compiledFolder();
  const passed = await ('seed' in options
    ? replay(join(folder, 'simulate.js'), options.seed)
    : runRange(join(folder, 'worker.js'), options.from, options.count, options.jobs));
  process.exitCode = passed ? 0 : 1;
}

/** Seeds run on the code as `npm test` compiles it. With a TypeScript loader, each dynamic import waits for a thread. */
async function compiledFolder() {
  if (!import.meta.url.endsWith('.ts')) return import.meta.dirname;
  const { compile } = await import('../support/runner/compile.js');
  const { pathOf, traceToSource } = await compile(process.cwd());
  const { log } = console;
  console.log = (text: string) => log(traceToSource(text));
  return pathOf('tests/simulation');
}

async function replay(simulator: string, seed: number) {
  const { simulate } = await import(pathToFileURL(simulator).href);
  const { trace, failure } = await simulate(seed);
  console.log([...trace, failure ?? `Seed ${seed} passes.`].join('\n'));
  return !failure;
}
