import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Damage } from '../../log/damage.js';
import { openLog } from '../../open-log.js';
import type { Settings } from '../../../process/settings.js';
import { createConnections } from '../sql/connections.js';
import { driverReasonOf } from '../sql/database.js';
import { createRunner } from './runner.js';
import type { Report, Signal } from './thread.js';
import { within } from '../../../process/waiting.js';
import { stopSignal } from '../../../process/worker.js';

/** Covers other processes' appends. */
const POLL_MS = 200;

/** After a batch, events gather for a multiple of the time that it took: little when quiet, longest under load. */
const GATHER_FACTOR = 10;
const MAX_GATHER_MS = 500;

const port = parentPort as MessagePort;
const { settings } = workerData as { settings: Settings };
const received = new Set<Signal>();
const stopping = stopSignal();
let onSignal = (): void => undefined;

port.on('message', (signal: Signal) => {
  received.add(signal);
  onSignal();
});

function pause(ms: number, endedBy: readonly Signal[]): Promise<unknown> {
  const signalled = new Promise<void>((resolve) => {
    onSignal = () => void (endedBy.some((signal) => received.has(signal)) && resolve());
    onSignal();
  });
  return within(ms, signalled);
}

const log = await openLog(settings);
const connections = createConnections(settings);
const runner = createRunner({
  log,
  projections: PROJECTIONS,
  connect: (projection) => connections.writer(projection),
  signal: stopping,
});

let reported = new Set<string>();

function report(): void {
  const failures: Report['failures'] = {};
  const setAside = new Map<string, Damage>();
  for (const { projection, failure, damaged } of runner.followers) {
    for (const damage of damaged) setAside.set(damage.stream, damage);
    if (!failure) continue;
    failures[projection.name] = {
      reason: driverReasonOf(failure.error),
      at: performance.timeOrigin + failure.at,
    };
  }
  const damaged = [...setAside.values()].filter(({ stream }) => !reported.has(stream));
  reported = new Set(setAside.keys());
  port.postMessage({ failures, damaged } satisfies Report);
}

report();
while (!stopping.aborted) {
  received.clear();
  const started = performance.now();
  const outcome = await runner.step();
  report();
  const gatherMs = Math.min(MAX_GATHER_MS, GATHER_FACTOR * (performance.now() - started));
  if (outcome === 'current') await pause(gatherMs, ['hurry', 'stop']);
  if (outcome === 'idle') await pause(POLL_MS, ['wake', 'hurry', 'stop']);
}
await runner.settled();
await connections.close();
await log.close();
port.close();
