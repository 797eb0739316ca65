import { terminal } from './invocation.js';

/** `total` may grow as the work goes on. `stage` takes the place of the label. */
type Advance = (done: number, total: number, stage?: string) => void;

/** Shows a bar on a terminal, from the first report until `work` ends. Anywhere else it prints nothing. */
export async function withProgress<Value>(
  label: string,
  work: (advance: Advance) => Promise<Value>,
): Promise<Value> {
  if (!terminal.stderr.isTTY) return work(() => undefined);
  const { SingleBar } = await import('cli-progress');
  const bar = new SingleBar({
    stream: terminal.stderr,
    format: '{stage} {bar} {percentage}% ({value}/{total})',
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    // Otherwise the bar turns wrapping off, and Ctrl-C leaves the terminal that way.
    linewrap: true,
  });
  let started = false;
  try {
    return await work((done, total, stage = label) => {
      if (!started) bar.start(total, done, { stage });
      started = true;
      bar.setTotal(total);
      bar.update(done, { stage });
    });
  } finally {
    bar.stop();
  }
}
