import { randomUUID } from 'node:crypto';
import { setImmediate as letOthersRun, setTimeout as sleep } from 'node:timers/promises';
import { isLedgerError } from '../../domain/errors.js';
import type { LedgerServices } from '../../ledger/services.js';
import { checkNotRestoring } from '../../ledger/write-path/catalog-follower.js';
import type { Message } from '../../messages/message.js';
import { packed } from '../../messages/packed.js';
import { render } from '../../messages/render.js';
import { LOG_START } from '../../stores/log/event-log.js';
import type { Frame } from '../../stores/log/framing.js';
import { logFrames } from '../../stores/log/read.js';
import { positionOf } from '../../stores/log/witness.js';
import { driverReasonOf } from '../../stores/tables/sql/database.js';
import { withDeliveryTable, type DeliveryTable } from '../../stores/tables/webhook-delivery.js';
import { messageIn, type Notification } from './messages.js';
import { createReceiver, type Receiver } from './receiver.js';
import { TakenOverError, Turn } from './turn.js';
import { say } from './wording.js';

/** An attempt ends well within the lease, so two nodes post at once only if one of them stalls. */
const TIMING = { pollMs: 250, timeoutMs: 15_000, leaseMs: 30_000, firstRetryMs: 1000, lastRetryMs: 300_000 };
/** Small, because the pages are read in the thread that trades. */
const PAGE_EVENTS = 128;

type Timing = typeof TIMING;

/** Posts to `WEBHOOK_URL`, if that is set, until the function that it gives is called. */
export function startWebhooks(services: LedgerServices, given: Partial<Timing> = {}): () => Promise<void> {
  const { WEBHOOK_URL: url, WEBHOOK_SECRET: secret } = services.settings;
  if (url === undefined || secret === undefined) return () => Promise.resolve();
  const timing = { ...TIMING, ...given };
  const stopping = new AbortController();
  const receiver = createReceiver(url, secret, timing.timeoutMs);
  const running = new Sender(services, receiver, timing, stopping.signal).run();
  return () => (stopping.abort(), running);
}

class Sender {
  private readonly id = randomUUID();
  private tableError: string | undefined;

  constructor(
    private readonly services: LedgerServices,
    private readonly receiver: Receiver,
    private readonly timing: Timing,
    private readonly signal: AbortSignal,
  ) {}

  /** Never rejects. While the progress cannot be stored, nothing is posted. */
  async run(): Promise<void> {
    const { settings, logger } = this.services;
    while (!this.signal.aborted) {
      await withDeliveryTable(settings, (table) => this.takeTurn(table)).catch((cause: unknown) => {
        if (this.signal.aborted || cause instanceof TakenOverError) return;
        const error = render(driverReasonOf(cause));
        if (error !== this.tableError) logger.warn({ error }, 'webhook progress cannot be stored');
        this.tableError = error;
      });
      await this.pause(this.timing.firstRetryMs).catch(() => undefined);
    }
  }

  private async takeTurn(table: DeliveryTable): Promise<void> {
    const { leaseMs, firstRetryMs } = this.timing;
    const sender = { sender: this.id, receiver: this.receiver.origin };
    let progress;
    while (!(progress = await table.claim({ ...sender, held_until: Date.now() + leaseMs })))
      await this.pause(firstRetryMs);
    this.tableError = undefined;
    const turn = new Turn(table, sender, leaseMs, progress);
    try {
      for (;;) await this.follow(turn).catch((error: unknown) => this.afterFault(turn, error));
    } finally {
      await turn.release();
    }
  }

  /** Only an error ends it. */
  private async follow(turn: Turn): Promise<void> {
    for (let position = await this.resumeAt(turn); ; await this.pause(this.timing.pollMs)) {
      for await (const frames of logFrames(this.services.log, position, PAGE_EVENTS)) {
        for (const frame of frames) {
          await this.handle(turn, frame);
          position = frame.last.position;
        }
        await letOthersRun(undefined, { signal: this.signal });
        await turn.keep();
      }
      turn.caughtUp();
      await turn.keep();
    }
  }

  /** A log that lacks the event has been put back, and nothing tells how far. To skip nothing, all is posted again. */
  private async resumeAt({ reached }: Turn): Promise<number> {
    const { log, logger } = this.services;
    await checkNotRestoring(log);
    if (!reached) return LOG_START;
    const position = (await positionOf(log, reached)) ?? LOG_START;
    if (position === LOG_START) logger.warn({}, 'webhooks start again from the beginning of the log');
    return position;
  }

  private async handle(turn: Turn, frame: Frame): Promise<void> {
    const { core, settings } = this.services;
    if (settings.WEBHOOK_WITHOUT?.includes(frame.stream)) return;
    const message = await messageIn(core, frame, settings.WEBHOOK_SINCE);
    if (message) await this.deliver(turn, message);
    if (frame.status === 'whole') turn.passed(frame);
  }

  private async deliver(turn: Turn, message: Notification): Promise<void> {
    for (;;) {
      await turn.keep();
      const failure = await this.receiver.post(message, this.signal);
      if (failure === undefined) break;
      await this.backOff(turn, failure);
    }
    if (turn.failures > 0) this.services.logger.info({ failures: turn.failures }, 'webhook delivery resumed');
    turn.delivered();
  }

  private afterFault(turn: Turn, error: unknown): Promise<void> {
    if (error instanceof TakenOverError) throw error;
    if (!isLedgerError(error, 'STREAM_UNREADABLE')) return this.backOff(turn, driverReasonOf(error));
    return this.backOff(turn, say.skipStream({ cause: error.reason }));
  }

  private async backOff(turn: Turn, error: Message): Promise<void> {
    this.signal.throwIfAborted();
    const { firstRetryMs, lastRetryMs, pollMs } = this.timing;
    const waitMs = Math.min(firstRetryMs * 2 ** turn.failures, lastRetryMs);
    const until = performance.now() + waitMs;
    this.services.logger.warn({ error: render(error), retry_ms: waitMs }, 'webhook delivery failed');
    await turn.failed(packed(error));
    while (performance.now() < until) {
      await this.pause(Math.min(pollMs, until - performance.now()));
      await turn.keep();
    }
  }

  /** Rejects once the sender is stopped. */
  private pause(milliseconds: number): Promise<void> {
    return sleep(milliseconds, undefined, { signal: this.signal });
  }
}
