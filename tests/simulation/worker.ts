/** A process of `main.ts`. It runs each seed that it is sent, and sends back the counts and any failure. */
import { simulate } from './simulate.js';

export interface Outcome {
  readonly tally: [what: string, times: number][];
  readonly failure?: string;
}

// Exiting, unlike dying of the signal, removes the tables' folder.
for (const event of ['SIGINT', 'SIGTERM', 'disconnect']) process.on(event, () => process.exit());

// Runs are full of refusals, whose stacks nobody reads. A replay of the seed has them.
Error.stackTraceLimit = 0;

process.on('message', async (seed: number) => {
  const { tally, failure } = await simulate(seed);
  process.send!({ tally: [...tally], failure } satisfies Outcome);
});
process.send!('ready');
