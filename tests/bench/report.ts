export const whole = (value: number) => Math.round(value).toLocaleString('en-US');

export function heading(title: string) {
  console.log(`\n${title}`);
}

export function figure(work: string, measured: string, verdict = '') {
  console.log(`  ${work.padEnd(50)} ${measured.padEnd(36)} ${verdict}`.trimEnd());
}

export function rateOf({ rate, p99Ms }: { rate: number; p99Ms: number }) {
  return `${whole(rate)}/s, p99 ${p99Ms.toFixed(1)} ms`;
}

export function ratio(value: number, yardstick: string, goal?: { atLeast: number } | { atMost: number }) {
  const text = `${value.toFixed(2)} × ${yardstick}`;
  if (!goal) return text;
  const [bound, met] =
    'atLeast' in goal
      ? [`≥ ${goal.atLeast}`, value >= goal.atLeast]
      : [`≤ ${goal.atMost}`, value <= goal.atMost];
  return `${text} (goal ${bound}: ${met ? 'met' : 'MISSED'})`;
}

/** One CLI call over many items, which is to keep up with batches of trades in under 1 GB. */
export function bulkFigure(
  work: string,
  count: number,
  run: { seconds: number; peakMb: number },
  batches: { rate: number },
) {
  const rate = count / run.seconds;
  const memory = `${whole(run.peakMb)} MB${run.peakMb < 1024 ? '' : ' (goal < 1 GB: MISSED)'}`;
  figure(
    `${work}, ${whole(count)}`,
    `${whole(rate)}/s, ${memory}`,
    ratio(rate / batches.rate, 'batches', { atLeast: 1 }),
  );
}
