import type { StoredDecision } from '../../stores/log/framing.js';
import { witnessOf, type Witness } from '../../stores/log/witness.js';
import type { DeliveryProgress, DeliveryTable, Lease } from '../../stores/tables/webhook-delivery.js';

/** Progress is stored this often, so a crash repeats about that much of the work. */
const SAVE_MS = 1000;
const NO_FAILURE = { failures: 0, failing_since: null, error: null };

export class TakenOverError extends Error {
  override readonly name = 'TakenOverError';
}

/** One process's turn at sending: its lease, and the progress that it makes under it. */
export class Turn {
  private savedAt = performance.now();
  private saved: DeliveryProgress;

  constructor(
    private readonly table: DeliveryTable,
    private readonly sender: Omit<Lease, 'held_until'>,
    private readonly leaseMs: number,
    private progress: DeliveryProgress,
  ) {
    this.saved = progress;
  }

  /** The last event that needs no more posting. */
  get reached(): Witness | undefined {
    const { stream, revision, hash } = this.progress;
    return stream === null || revision === null || hash === null ? undefined : { stream, revision, hash };
  }

  get failures(): number {
    return this.progress.failures;
  }

  passed({ last, at }: StoredDecision): void {
    this.progress = { ...this.progress, ...witnessOf(last.stream, last.revision, last), posted_through: at };
  }

  delivered(): void {
    this.progress = { ...this.progress, ...NO_FAILURE, delivered_at: new Date().toISOString() };
  }

  /** With nothing left to post, an earlier failure is over, however it was mended. */
  caughtUp(): void {
    if (this.failures > 0) this.progress = { ...this.progress, ...NO_FAILURE };
  }

  failed(error: string): Promise<void> {
    const failing_since = this.progress.failing_since ?? new Date().toISOString();
    this.progress = { ...this.progress, failures: this.failures + 1, failing_since, error };
    return this.save(this.leaseMs);
  }

  /** Stores the progress and renews the lease, if either is due. At least two thirds of the lease are then left. */
  async keep(): Promise<void> {
    const renewalMs = this.leaseMs / 3;
    const dueMs = this.progress === this.saved ? renewalMs : Math.min(SAVE_MS, renewalMs);
    if (performance.now() - this.savedAt >= dueMs) await this.save(this.leaseMs);
  }

  /** Lets another process go on at once. */
  release(): Promise<void> {
    return this.save(0);
  }

  private async save(heldMs: number): Promise<void> {
    const { progress } = this;
    const lease = { ...this.sender, held_until: heldMs && Date.now() + heldMs };
    if (!(await this.table.save(lease, progress))) throw new TakenOverError();
    [this.saved, this.savedAt] = [progress, performance.now()];
  }
}
