import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { AssembledLedger } from '../../create-ledger.js';
import type { Dealing } from '../../domain/kinds/trade/requests.js';

const LATENCY_BUCKETS_SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10];

export const METRICS_CONTENT_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

export interface Metrics {
  /** `outcome` is a status, `replayed`, or an error code. */
  countTrade(dealing: Dealing, outcome: string): void;
  countShed(): void;
  latencyOf(route: string): (milliseconds: number) => void;
  scrape(): Promise<string>;
}

/** On a registry of its own, so that a host's metrics and another ledger's are left alone. */
export function createMetrics(ledger: AssembledLedger): Metrics {
  const registry = new Registry();
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `ledger_${name}`,
    help,
    registers: [registry],
  });
  const trades = new Counter({
    ...named('trades_total', 'Trades and orders asked for over HTTP, by outcome.'),
    labelNames: ['dealing', 'outcome'],
  });
  const latency = new Histogram({
    ...named('http_request_duration_seconds', 'Time to answer a request.'),
    labelNames: ['route'],
    buckets: LATENCY_BUCKETS_SECONDS,
  });
  const shed = new Counter(named('requests_shed_total', 'Requests and batched trades answered BUSY.'));
  const queueDepth = new Gauge(named('queue_depth', 'Commands and reads waiting for their accounts.'));
  const lag = new Gauge({
    ...named('projection_lag_events', 'Events that a projection has still to apply.'),
    labelNames: ['projection'],
  });
  const overdue = new Gauge(named('overdue_orders', 'Orders that are pending past their deadline.'));
  const failedChecks = new Gauge(named('failed_risk_checks', 'Trades whose risk check awaits a repair.'));
  const problems = new Gauge(named('problems', 'Problems that the status reports.'));
  const missingSteps = new Gauge(
    named('setup_steps_missing', 'What the ledger lacks before it can take orders.'),
  );
  let reading: Promise<void> | undefined;

  /** What cannot be read is NaN, never a reassuring 0. */
  async function readStatus(): Promise<void> {
    const status = await ledger.status();
    for (const projection of status.projections)
      lag.set({ projection: projection.name }, projection.lag ?? NaN);
    overdue.set(status.overdue_orders ?? NaN);
    failedChecks.set(status.failed_risk_checks ?? NaN);
    problems.set(status.problems.length);
    missingSteps.set(status.setup?.steps.filter(({ state }) => state === 'missing').length ?? NaN);
  }

  return {
    countTrade: (dealing, outcome) => trades.inc({ dealing, outcome }),
    countShed: () => shed.inc(),
    latencyOf(route) {
      const series = latency.labels({ route });
      return (milliseconds) => series.observe(milliseconds / 1000);
    },
    async scrape() {
      // Anyone may scrape, so scrapes that overlap share one look at the stores.
      await (reading ??= readStatus().finally(() => (reading = undefined)));
      queueDepth.set(ledger.services.core.waitingJobs());
      return registry.metrics();
    },
  };
}
