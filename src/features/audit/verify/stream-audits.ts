import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { NavEvent } from '../../../domain/catalog/events.js';
import { CatalogTimeline } from '../../../domain/catalog/timeline.js';
import type { Decision } from '../../../domain/decision.js';
import { messageOf } from '../../../domain/errors.js';
import type { LedgerDecision } from '../../../domain/recognise.js';
import { streamKind, subjectOf, type StreamKind } from '../../../domain/streams.js';
import { NO_STREAM, type StoredEvent } from '../../../stores/log/event-log.js';
import { AccountAudit } from '../checks/account-audit.js';
import { addOrReport } from '../checks/catalog-decision.js';
import { Conservation } from '../checks/conservation.js';
import { checkedDecision } from '../checks/frames.js';
import type { Findings } from '../findings.js';
import { framesOf, type History } from '../history.js';
import type { OnStageProgress } from '../../../ledger/background/job.js';
import { ReferenceData } from './reference-data.js';
import { placeOf, type Survey } from './survey.js';
import { TransferPairs } from './transfer-pairs.js';

/** Hides the round trips to EventStoreDB, and bounds the accounts in memory. */
const ACCOUNTS_AT_ONCE = 8;
const EVENTS_BETWEEN_REPORTS = 4096;

export interface Counts {
  events: number;
  decisions: number;
  accounts: number;
  /** Completed ones, of any type. */
  trades: number;
}

type Visit = (decision: LedgerDecision, stored: readonly StoredEvent[]) => void;

/** Decides everything again, a stream at a time, so that memory follows the largest account and not the ledger. */
export class StreamAudits {
  readonly counts: Counts = { events: 0, decisions: 0, accounts: 0, trades: 0 };
  readonly #timeline = new CatalogTimeline();
  readonly #reference: ReferenceData;
  readonly #transfers: TransferPairs;
  #reportedEvents = 0;
  #unscreened = 0;

  constructor(
    private readonly history: History,
    private readonly survey: Survey,
    private readonly findings: Findings,
    private readonly onProgress: OnStageProgress | undefined,
  ) {
    this.#reference = new ReferenceData(findings);
    this.#transfers = new TransferPairs(findings);
  }

  async run(): Promise<void> {
    for (const stream of this.#streams('catalog')) await this.#auditCatalog(stream);
    for (const stream of this.#streams('nav')) await this.#auditNavs(stream);
    this.#reference.finish();
    for (const stream of this.#streams('operations')) await this.#read(stream, () => undefined);
    // Reading a stream that is not the ledger's is what reports it.
    for (const stream of this.#streams(undefined)) await this.#read(stream, () => undefined);
    const accounts = this.#streams('account');
    const work = async (): Promise<void> => {
      for (const stream of accounts) await this.#auditAccount(stream);
    };
    await Promise.all(Array.from({ length: ACCOUNTS_AT_ONCE }, work));
    this.#transfers.finish();
    this.onProgress?.(this.survey.events, this.survey.events, 'decisions');
    if (this.#unscreened > 0) {
      this.findings.note(
        `Trades whose risk check failed: ${this.#unscreened}. Run "fund-ledger replay --failed --repair".`,
      );
    }
  }

  *#streams(kind: StreamKind | undefined): Generator<string> {
    for (const stream of this.survey.heads.keys()) if (streamKind(stream) === kind) yield stream;
  }

  #auditCatalog(stream: string): Promise<void> {
    return this.#read(stream, (decision) => {
      if (decision.kind !== 'catalog') return;
      this.#guard(stream, () => this.#reference.checkCatalog(decision, this.#timeline.latest));
      addOrReport(this.#timeline, decision, this.findings);
    });
  }

  async #auditNavs(stream: string): Promise<void> {
    const decisions: Decision<NavEvent>[] = [];
    await this.#read(stream, (decision) => decision.kind === 'nav' && decisions.push(decision));
    this.#guard(stream, () => this.#reference.checkNavs(subjectOf(stream), decisions, this.#timeline.latest));
  }

  async #auditAccount(stream: string): Promise<void> {
    const audit = new AccountAudit(subjectOf(stream), this.#timeline, this.findings, this.survey.reversed);
    const conservation = new Conservation(this.findings, this.survey.reversed);
    await this.#read(stream, (decision, stored) => {
      if (decision.kind !== 'account') return;
      audit.holdToRules(this.survey.rulesReached.get(placeOf(decision)) ?? decision.rulesVersion);
      audit.redecide(decision, stored);
      conservation.check(decision);
      this.#guard(stream, () => this.#transfers.add(decision), 'transfer');
      audit.apply(decision);
      if (stored.some(({ type }) => type.endsWith('Completed'))) this.counts.trades++;
    });
    this.counts.accounts++;
    this.#unscreened += audit.account.surveillance.unscreened.size;
  }

  async #read(stream: string, visit: Visit): Promise<void> {
    const expected = this.survey.heads.get(stream)?.revision ?? NO_STREAM;
    let recorded = NO_STREAM;
    for await (const frames of framesOf(this.history.stream(stream, expected))) {
      for (const frame of frames) {
        const decision = checkedDecision(frame, this.findings);
        if (decision) visit(decision, frame.stored);
        if (decision) this.counts.decisions++;
        this.counts.events += frame.stored.length;
        recorded = frame.last.revision;
      }
      if (this.counts.events - this.#reportedEvents < EVENTS_BETWEEN_REPORTS) continue;
      this.onProgress?.((this.#reportedEvents = this.counts.events), this.survey.events, 'decisions');
      await letOthersRun();
    }
    if (recorded !== expected) {
      const message = `ends at event ${recorded} when read alone, and at ${expected} in the log`;
      this.findings.report('chain', { stream }, { field: 'stream', recorded, expected, message });
    }
  }

  #guard(stream: string, check: () => void, name: 'catalog' | 'transfer' = 'catalog'): void {
    try {
      check();
    } catch (error) {
      const message = `is malformed. ${messageOf(error)}`;
      this.findings.report(name, { stream }, { field: 'data', message });
    }
  }
}
