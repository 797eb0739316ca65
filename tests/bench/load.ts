import autocannon from 'autocannon';

export const SECONDS = Number(process.env.BENCH_SECONDS ?? 10);
/** For a quick look: 0.1 makes the largest ledgers a tenth of their size. */
export const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const WARM_UP_SECONDS = 3;

export interface Target {
  readonly url: string;
  readonly headers?: Record<string, string>;
  readonly tablesCurrent?: () => Promise<void>;
  readonly cpuSeconds?: () => number;
}

export interface LoadOptions {
  readonly connections?: number;
  readonly path?: string;
  readonly method?: 'GET' | 'POST';
  readonly seconds?: number;
  readonly warmUpSeconds?: number;
  /** Requests a second to offer. By default, as many as are answered. */
  readonly rate?: number;
  /** Any other status fails the benchmark. */
  readonly statuses?: number[];
}

/** A function makes each request's body. A string is sent every time, which costs the sender far less. */
type Body = (() => unknown) | string;

function bodyOptions(body: Body) {
  if (typeof body === 'string') return { body };
  return { setupRequest: (request: object) => Object.assign(request, { body: JSON.stringify(body()) }) };
}

/** Closed-loop load from this process. The clock stops when the tables are current. */
export async function load(target: Target, nextBody: Body, options: LoadOptions = {}) {
  const {
    connections = 64,
    path = '/api/simulate/trade',
    method = 'POST',
    seconds = SECONDS,
    statuses = [200],
  } = options;
  const latencies = new Map<number, number[]>();
  const cpuBefore = target.cpuSeconds?.() ?? NaN;
  const started = performance.now();
  const run = autocannon({
    url: target.url,
    connections,
    duration: seconds,
    overallRate: options.rate,
    sampleInt: 100,
    timeout: 60,
    headers: { 'content-type': 'application/json', ...target.headers },
    requests: [{ method, path, ...bodyOptions(nextBody) }],
  });
  run.on('response', (_client: unknown, status: number, _bytes: number, milliseconds: number) => {
    if (!latencies.has(status)) latencies.set(status, []);
    latencies.get(status)!.push(milliseconds);
  });
  const { errors } = await run;
  await target.tablesCurrent?.();
  const elapsed = (performance.now() - started) / 1000;
  const unexpected = [...latencies.keys()].filter((status) => !statuses.includes(status));
  if (errors > 0 || unexpected.length > 0)
    throw new Error(`${path}: ${errors} errors, and statuses ${unexpected.join()}`);

  const of = (status: number) => {
    const sorted = Float64Array.from(latencies.get(status) ?? []).sort();
    const percentile = (part: number) => sorted[Math.floor(sorted.length * part)] ?? NaN;
    return {
      count: sorted.length,
      rate: sorted.length / elapsed,
      medianMs: percentile(0.5),
      p99Ms: percentile(0.99),
    };
  };
  const answered = of(statuses[0]!);
  const cpuMicros = (((target.cpuSeconds?.() ?? NaN) - cpuBefore) * 1e6) / answered.count;
  return { ...answered, cpuMicros, of };
}

export async function warmLoad(target: Target, nextBody: Body, options: LoadOptions = {}) {
  await load(target, nextBody, { ...options, seconds: options.warmUpSeconds ?? WARM_UP_SECONDS });
  return load(target, nextBody, options);
}

export async function timed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

export async function medianOf(times: number, measure: () => Promise<number>) {
  const values = [];
  for (let time = 0; time < times; time++) values.push(await measure());
  return values.sort((a, b) => a - b)[Math.floor(times / 2)]!;
}
