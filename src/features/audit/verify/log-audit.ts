import { availableParallelism } from 'node:os';
import { decisionIn } from '../../../ledger/decisions.js';
import { eventsIn } from '../../../ledger/background/background.js';
import {
  abortably,
  defineJob,
  type Job,
  type Progress,
  type Stores,
} from '../../../ledger/background/job.js';
import { runInThread } from '../../../ledger/background/thread.js';
import type { EventLog, StoredEvent } from '../../../stores/log/event-log.js';
import { logFrames } from '../../../stores/log/read.js';
import {
  ExpectedDigests,
  openStoredDigests,
  type Digests,
  type DigestTerms,
  type QuickComparison,
} from '../../../stores/tables/compare/index.js';
import { Findings, hasBrokenChain, type Found } from '../findings.js';
import { endOfHistory } from '../history.js';
import { joinAudits, newTurns, type Counts } from './stream-audits.js';
import { eventsUpTo } from './stream-choice.js';
import { streamsJob } from './streams-job.js';
import { surveyJob } from './survey-job.js';
import type { Seals } from './survey.js';

/** Fewer would be checked before another thread had started and warmed up. */
const EVENTS_PER_THREAD = 30_000;
/** Each thread holds the catalog's history, and beyond these the survey is the bound. */
const MOST_THREADS = 8;

export interface LogAuditInput extends Seals {
  readonly hasThreads: boolean;
  /** By default, as many as the size of the log and the machine's cores call for. */
  readonly threads?: number;
}

interface LogAudit {
  readonly counts: Counts;
  readonly found: Found;
  /** With `since`, the tables are not looked at. */
  readonly tables: QuickComparison | undefined;
}

/** Checks the log, and whether the tables are what it gives. The tables are read while the log is surveyed. */
export const logAudit = defineJob(import.meta.url, async (stores, input: LogAuditInput, progress) => {
  const ending = new AbortController();
  const started: Promise<unknown>[] = [];
  const start: Scope['start'] = (work) => {
    started.push(work.catch(() => undefined));
    return work;
  };
  try {
    return await auditLog(stores, input, progress, { start, signal: ending.signal });
  } finally {
    ending.abort();
    await Promise.all(started);
  }
});

/** Work that is started through it has ended before the audit returns or rejects. */
interface Scope {
  readonly start: <Output>(work: Promise<Output>) => Promise<Output>;
  readonly signal: AbortSignal;
}

async function auditLog(
  stores: Stores,
  { seal, since, hasThreads, threads }: LogAuditInput,
  { onProgress }: Progress,
  { start, signal }: Scope,
): Promise<LogAudit> {
  const { log } = stores;
  const threadsFor = (events: number): number =>
    threads ??
    (hasThreads
      ? Math.min(MOST_THREADS, availableParallelism(), 1 + Math.floor(events / EVENTS_PER_THREAD))
      : 1);
  function run<Input, Output>(job: Job<Input, Output>, input: Input, isApart: boolean): Promise<Output> {
    const control = { onProgress, signal };
    return start(
      isApart ? runInThread(job, stores, input, control) : job.run(stores, input, abortably(control)),
    );
  }

  // The log is read second, so it holds whatever the tables had from it.
  const tables = since ? undefined : await openStoredDigests(stores);
  const reading = tables && start(tables.read(signal));
  const last = await log.head();
  const { survey, found } = await run(
    surveyJob,
    { last, seal, since },
    !since && threadsFor(await eventsIn(log)) > 1,
  );
  // A snapshot's comparison reads all of an account's keys and lots, which a check of one more day must not.
  const comparesSnapshots = !since && !hasBrokenChain(found);
  const shared = { survey, turns: newTurns(), terms: tables?.terms, comparesSnapshots };
  const shares = await Promise.all(
    Array.from({ length: threadsFor(eventsUpTo(survey.heads)) }, (_, index) =>
      run(streamsJob, { ...shared, isFirst: index === 0 }, index > 0),
    ),
  );

  const findings = new Findings(found);
  for (const share of shares) findings.join(share.found);
  const counts = joinAudits(
    shares.map(({ audited }) => audited),
    survey,
    findings,
    onProgress,
  );
  const digests = shares.flatMap((share) => share.digests ?? []);
  if (tables) digests.push(await digestsBeyondHistory(log, last, tables.terms));
  return { counts, found: findings.found(), tables: (await reading)?.(digests) };
}

/** The record of a restore is in the audit log before it is in the history. */
async function digestsBeyondHistory(
  log: EventLog,
  last: StoredEvent | undefined,
  terms: DigestTerms,
): Promise<Digests> {
  const digests = new ExpectedDigests(terms);
  const rows = digests.startStream();
  const end = await endOfHistory(log, last);
  if (last && end < last.position) {
    for await (const frames of logFrames(log, end)) {
      for (const frame of frames) {
        const decision =
          frame.status === 'whole' && frame.last.position <= last.position && decisionIn(frame);
        if (decision) rows.add(decision, frame.last.position);
      }
      break;
    }
  }
  rows.end();
  return digests.finish();
}
