import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { NavEvent } from '../../../domain/catalog/events.js';
import { emptyNavHistory, evolveNavHistory } from '../../../domain/catalog/nav-history.js';
import { CatalogTimeline } from '../../../domain/catalog/timeline.js';
import type { Decision } from '../../../domain/decision.js';
import type { LedgerDecision } from '../../../domain/recognise.js';
import { streamKind, subjectOf, type StreamKind } from '../../../domain/streams.js';
import { UndoLog } from '../../../domain/undo-log.js';
import { NO_STREAM, type StoredEvent } from '../../../stores/log/event-log.js';
import type { ExpectedDigests } from '../../../stores/tables/compare/index.js';
import { AccountAudit } from '../checks/account-audit.js';
import { bookmarkCheck } from '../checks/bookmarks.js';
import { addOrReport } from '../checks/catalog-decision.js';
import { Chains } from '../checks/chains.js';
import { Conservation } from '../checks/conservation.js';
import { checkedDecision } from '../checks/frames.js';
import { snapshotCheck } from '../checks/snapshot.js';
import { Findings } from '../findings.js';
import { framesOf, type History } from '../history.js';
import type { OnStageProgress, Progress } from '../../../ledger/background/job.js';
import { reasonOf } from '../../../messages/failure.js';
import { ReferenceData } from './reference-data.js';
import { eventsUpTo } from './stream-choice.js';
import { placeOf, type Survey } from './survey.js';
import { TransferPairs, type OpenTransfers } from './transfer-pairs.js';
import { say } from './wording.js';

const EVENTS_BETWEEN_REPORTS = 4096;

export interface Counts {
  events: number;
  decisions: number;
  accounts: number;
  /** Completed ones, of any type. */
  trades: number;
}

/** What the threads of one audit share: how many accounts have been taken, and how many events read. */
export type Turns = Record<'accounts' | 'events', Uint32Array>;

export function newTurns(): Turns {
  const counter = (): Uint32Array => new Uint32Array(new SharedArrayBuffer(Uint32Array.BYTES_PER_ELEMENT));
  return { accounts: counter(), events: counter() };
}

/** One thread's part. Each takes the next account that no other has, and the first audits all other streams too. */
export interface Share {
  readonly survey: Survey;
  readonly turns: Turns;
  readonly isFirst: boolean;
}

/** What one thread did, besides its findings. */
export interface Audited {
  readonly counts: Counts;
  readonly transfers: OpenTransfers;
  readonly unscreened: number;
}

type Visit = (decision: LedgerDecision, stored: readonly StoredEvent[], isSealed: boolean) => void;

/** Concludes what no thread could by itself. */
export function joinAudits(
  parts: readonly Audited[],
  survey: Survey,
  findings: Findings,
  onProgress: OnStageProgress | undefined,
): Counts {
  const counts = noCounts();
  const transfers = new TransferPairs(findings);
  let unscreened = 0;
  for (const part of parts) {
    for (const name of Object.keys(counts) as (keyof Counts)[]) counts[name] += part.counts[name];
    transfers.join(part.transfers);
    unscreened += part.unscreened;
  }
  transfers.finish();
  if (unscreened > 0) findings.note(say.unscreened({ count: unscreened }));
  if (survey.sealed) findings.note(say.takenOnTrust());
  const events = eventsUpTo(survey.heads);
  onProgress?.(events, events, 'decisions');
  return counts;
}

function noCounts(): Counts {
  return { events: 0, decisions: 0, accounts: 0, trades: 0 };
}

/** Decides everything again, a stream at a time, so that memory follows the largest account and not the ledger. */
export class StreamAudits {
  readonly #counts = noCounts();
  readonly #timeline = new CatalogTimeline();
  readonly #reference: ReferenceData;
  readonly #transfers: TransferPairs;
  readonly #events: number;
  readonly #survey: Survey;
  #unreportedEvents = 0;
  #unscreened = 0;

  constructor(
    private readonly history: History,
    private readonly share: Share,
    private readonly findings: Findings,
    /** `rows` is shown every decision. */
    private readonly watchers: Progress & { readonly rows?: ExpectedDigests | undefined },
  ) {
    this.#survey = share.survey;
    this.#events = eventsUpTo(share.survey.heads);
    this.#reference = new ReferenceData(findings);
    this.#transfers = new TransferPairs(findings);
  }

  async run(accountsAtOnce: number): Promise<Audited> {
    await (this.share.isFirst ? this.#auditOtherStreams() : this.#foldCatalog());
    const accounts = [...this.#streams('account')];
    const next = (): string | undefined => accounts[Atomics.add(this.share.turns.accounts, 0, 1)];
    const work = async (): Promise<void> => {
      for (let stream = next(); stream !== undefined; stream = next()) await this.#auditAccount(stream);
    };
    await Promise.all(Array.from({ length: accountsAtOnce }, work));
    return { counts: this.#counts, transfers: this.#transfers.open, unscreened: this.#unscreened };
  }

  async #auditOtherStreams(): Promise<void> {
    for (const stream of this.#streams('catalog')) await this.#auditCatalog(stream);
    for (const stream of this.#streams('nav')) await this.#auditNavs(stream);
    this.#reference.finish();
    for (const stream of this.#streams('operations')) await this.#read(stream, () => undefined);
    // Reading a stream that is not the ledger's is what reports it.
    for (const stream of this.#streams(undefined)) await this.#read(stream, () => undefined);
  }

  /** The first thread reports what is wrong with it. */
  async #foldCatalog(): Promise<void> {
    const ignored = new Findings();
    for (const stream of this.#streams('catalog')) {
      for await (const frames of framesOf(this.history.stream(stream, this.#headOf(stream)))) {
        for (const decision of frames.map((frame) => checkedDecision(frame, ignored)))
          if (decision?.kind === 'catalog') addOrReport(this.#timeline, decision, ignored);
      }
    }
  }

  *#streams(kind: StreamKind | undefined): Generator<string> {
    for (const stream of this.#survey.heads.keys()) if (streamKind(stream) === kind) yield stream;
  }

  #headOf(stream: string): number {
    return this.#survey.heads.get(stream) ?? NO_STREAM;
  }

  #auditCatalog(stream: string): Promise<void> {
    const checkSnapshot = snapshotCheck(this.history.snapshots, stream, this.findings);
    return this.#read(stream, (decision, stored) => {
      if (decision.kind !== 'catalog') return;
      this.#guard(stream, () => this.#reference.checkCatalog(decision, this.#timeline.latest));
      addOrReport(this.#timeline, decision, this.findings);
      checkSnapshot?.(stored, this.#timeline.latest);
    });
  }

  async #auditNavs(stream: string): Promise<void> {
    const decisions: Decision<NavEvent>[] = [];
    const checkSnapshot = snapshotCheck(this.history.snapshots, stream, this.findings);
    const folded = emptyNavHistory();
    await this.#read(stream, (decision, stored) => {
      if (decision.kind !== 'nav') return;
      decisions.push(decision);
      if (!checkSnapshot) return;
      this.#guard(stream, () => evolveNavHistory(folded, decision, UndoLog.NONE));
      checkSnapshot(stored, folded);
    });
    this.#guard(stream, () => this.#reference.checkNavs(subjectOf(stream), decisions, this.#timeline.latest));
  }

  async #auditAccount(stream: string): Promise<void> {
    const audit = new AccountAudit(subjectOf(stream), this.#timeline, this.findings, this.#survey.reversed);
    const conservation = new Conservation(this.findings, this.#survey.reversed);
    const checkSnapshot = snapshotCheck(this.history.snapshots, stream, this.findings);
    const checkBookmarks = bookmarkCheck(this.history.bookmarks, subjectOf(stream), this.findings);
    let hasPassedOver = false;
    await this.#read(stream, (decision, stored, isSealed) => {
      if (decision.kind !== 'account') return;
      audit.holdToRules(this.#survey.rulesReached.get(placeOf(decision)) ?? decision.rulesVersion);
      // A later reversal or repair is checked against what is learnt from checking its trade.
      const isReliedOn =
        this.#survey.reversed.has(decision.groupId) || decision.events.at(-1)?.type === 'RiskCheckFailed';
      const isChecked = !isSealed || isReliedOn;
      if (isChecked) {
        audit.redecide(decision, stored);
        if (hasPassedOver) this.#guard(stream, () => conservation.resumeFrom(audit.account), 'conservation');
        conservation.check(decision);
      }
      hasPassedOver = !isChecked;
      this.#guard(stream, () => this.#transfers.add(decision, isSealed), 'transfer');
      audit.apply(decision);
      checkSnapshot?.(stored, audit.account);
      checkBookmarks(decision, stored);
      if (!isSealed && stored.some(({ type }) => type.endsWith('Completed'))) this.#counts.trades++;
    });
    this.#counts.accounts++;
    this.#unscreened += audit.account.surveillance.unscreened.size;
  }

  async #read(stream: string, visit: Visit): Promise<void> {
    const expected = this.#headOf(stream);
    const lastSealed = this.#survey.sealed?.get(stream) ?? NO_STREAM;
    const chains = this.#survey.sealed && new Chains(this.findings);
    const rows = this.watchers.rows?.startStream();
    let recorded = NO_STREAM;
    for await (const frames of framesOf(this.history.stream(stream, expected))) {
      for (const frame of frames) {
        const { stored, last } = frame;
        const isSealed = last.revision <= lastSealed;
        if (chains) for (const event of stored) chains.follow(event);
        const decision = checkedDecision(frame, this.findings);
        if (decision) visit(decision, stored, isSealed);
        if (decision) rows?.add(decision, last.position);
        if (decision && !isSealed) this.#counts.decisions++;
        if (!isSealed) this.#counts.events += stored.length;
        this.#unreportedEvents += stored.length;
        recorded = last.revision;
      }
      if (this.#unreportedEvents >= EVENTS_BETWEEN_REPORTS) await this.#report();
    }
    rows?.end();
    if (recorded !== expected) {
      const message = say.otherEnd({ alone: recorded, in_log: expected });
      this.findings.report('chain', { stream }, { field: 'stream', recorded, expected, message });
    }
  }

  async #report(): Promise<void> {
    const done = Atomics.add(this.share.turns.events, 0, this.#unreportedEvents) + this.#unreportedEvents;
    this.#unreportedEvents = 0;
    this.watchers.onProgress?.(done, this.#events, 'decisions');
    await letOthersRun();
  }

  #guard(stream: string, check: () => void, name: 'catalog' | 'transfer' | 'conservation' = 'catalog'): void {
    try {
      check();
    } catch (error) {
      const message = say.malformed({ cause: reasonOf(error) });
      this.findings.report(name, { stream }, { field: 'data', message });
    }
  }
}
