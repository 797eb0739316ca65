import { hash } from 'node:crypto';
import { PROJECTIONS } from '../../../../projections/index.js';
import type { Projection, ProjectionName, Row, Table } from '../../../../projections/projection.js';
import { postingsOf } from '../../../domain/kinds/registry.js';
import type { LedgerDecision } from '../../../domain/recognise.js';
import { countOrders, type PendingOrders } from '../../../domain/views/pending-orders.js';
import { PostingSums, SUM_FIGURES } from '../../../domain/views/posting-sums.js';
import { rowKeyOf } from '../sql/row-set.js';
import { postingSum, sumRowsOf, type SumRow } from '../tallies/posting-sums.js';

// A table's digest is the sum of its rows' hashes, so rows may come in any order and on any thread. Each hash starts
// from a secret that is made for one comparison, so nobody can prepare other rows with the same sum.

const MODULUS = 2 ** 48;

/** What both sides of a comparison share. */
export interface DigestTerms {
  readonly secret: string;
  /** Of each projection's checkpoint. */
  readonly positions: Partial<Record<ProjectionName, number>>;
  /** How far the sums reach. That is before the checkpoint while the runner goes over the log again. */
  summedThrough: number;
}

/** It is plain data. */
export interface Digests {
  /** By table. */
  readonly rows: Map<string, number>;
  /** By fund. Each figure is weighted by a hash of its place, so the parts of a sum have the digest of the whole. */
  readonly sums: Map<string, bigint>;
  pending: PendingOrders;
}

export function noDigests(): Digests {
  return { rows: new Map(), sums: new Map(), pending: {} };
}

export function hashOf(secret: string, text: string): number {
  const bytes = hash('sha256', secret + text, 'binary');
  let value = 0;
  for (let index = 0; index < 6; index++) value = value * 256 + bytes.charCodeAt(index);
  return value;
}

export function addRowDigest({ rows }: Digests, table: string, digest: number): void {
  rows.set(table, ((rows.get(table) ?? 0) + digest) % MODULUS);
}

export function addSumDigest({ sums }: Digests, productId: string, digest: bigint): void {
  sums.set(productId, (sums.get(productId) ?? 0n) + digest);
}

export function addSumRow(digests: Digests, secret: string, { key, sum }: SumRow): void {
  const place = rowKeyOf(postingSum, key);
  let digest = 0n;
  for (const figure of SUM_FIGURES)
    if (sum[figure] !== 0n) digest += sum[figure] * BigInt(hashOf(secret, place + figure));
  addSumDigest(digests, String(key.product_id), digest);
}

/** Takes one stream's decisions in order, each with the position of its last event. */
export interface StreamRows {
  add(decision: LedgerDecision, position: number): void;
  end(): void;
}

/** Digests the rows that decisions give. */
export class ExpectedDigests {
  readonly #digests = noDigests();
  readonly #postings = new PostingSums();

  constructor(private readonly terms: DigestTerms) {}

  /** A row that a later decision may replace is held until its stream ends. */
  startStream(): StreamRows {
    const latest = new Map<Table, Map<string, Row>>();
    return {
      add: (decision, position) => {
        for (const projection of PROJECTIONS) {
          if (position > (this.terms.positions[projection.name] ?? -Infinity)) continue;
          try {
            this.#addRows(projection, decision, latest);
            if (projection.sumTable && position <= this.terms.summedThrough) this.#addPostings(decision);
          } catch {
            // The runner has set this stream aside too. If it has not, the digests differ.
          }
        }
      },
      end: () => {
        for (const [table, rows] of latest) for (const row of rows.values()) this.#addRow(table, row);
      },
    };
  }

  /** Ask after the last stream. */
  finish(): Digests {
    this.#addSums();
    return this.#digests;
  }

  #addRows(projection: Projection, decision: LedgerDecision, latest: Map<Table, Map<string, Row>>): void {
    for (const { table, row } of projection.rowsOf(decision)) {
      if (table.writes !== 'latest') this.#addRow(table, row);
      else latest.set(table, (latest.get(table) ?? new Map<string, Row>()).set(rowKeyOf(table, row), row));
    }
  }

  #addPostings(decision: LedgerDecision): void {
    if (decision.kind !== 'account') return;
    this.#postings.add(postingsOf(decision));
    countOrders(this.#digests.pending, decision);
    if (this.#postings.isFull) this.#addSums();
  }

  #addRow({ name, columns }: Table, row: Row): void {
    const cells = JSON.stringify(columns.map((column) => row[column]));
    addRowDigest(this.#digests, name, hashOf(this.terms.secret, cells));
  }

  #addSums(): void {
    for (const row of sumRowsOf(this.#postings.take()).values())
      addSumRow(this.#digests, this.terms.secret, row);
  }
}
