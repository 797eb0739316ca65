import { OPERATIONS_STREAM } from '../../../domain/streams.js';
import { partsOf } from '../../../stores/log/append.js';
import {
  byteSize,
  isTooLarge,
  MAX_APPEND_BYTES,
  type Append,
  type NewEvent,
} from '../../../stores/log/event-log.js';
import { Framer, type Frame } from '../../../stores/log/framing.js';
import { Chains } from '../checks/chains.js';
import { checkedDecision } from '../checks/frames.js';
import { describe, Findings } from '../findings.js';
import { framesOf } from '../history.js';
import type { Sealer } from '../seal/seal.js';
import { badExport, exportedEvents, type ExportFile } from '../export/export-file.js';
import { say } from './wording.js';

/**
 * An export as batches of appends, in log order. It refuses the file at its first flaw. No decision that fits in
 * an append is split, and the cuts depend only on the file and `batchBytes`, so a repeated append is the very same append.
 */
export async function* checkedAppends(
  file: ExportFile,
  sealer: Sealer,
  onRead: (bytes: number) => void,
  batchBytes = 0,
): AsyncGenerator<Append[]> {
  const findings = new Findings();
  const chains = new Chains(findings);
  const decisions = new DecisionCheck(findings);
  const refuseIfFlawed = (): void => {
    const [flaw] = findings.discrepancies;
    if (flaw) throw badExport(file.path, say.damaged({ flaw: describe(flaw) }));
  };
  let batch = new Batch();
  let read = 0;
  for await (const frames of framesOf(exportedEvents(file, findings, sealer))) {
    for (const frame of frames) {
      for (const event of frame.stored) chains.follow(event);
      decisions.add(frame);
      const huge = frame.stored.find((event) => isTooLarge([event]));
      if (huge) throw badExport(file.path, say.hugeEvent({ line: huge.position }));
      const { stream, revision, stored: events } = frame;
      for (const part of partsOf({ stream, expectedRevision: revision - 1, events })) batch.add(part);
    }
    refuseIfFlawed();
    if (batch.bytes < batchBytes) continue;
    yield batch.appends;
    onRead(Math.min((read += batch.bytes), file.size));
    batch = new Batch();
  }
  decisions.finish();
  refuseIfFlawed();
  yield batch.appends;
  onRead(file.size);
}

/** Checks frames in log order, where other streams' events may cut a decision into parts. */
class DecisionCheck {
  /** By stream: the parts since its last frame that was not one. */
  readonly #parts = new Map<string, Framer>();

  constructor(private readonly findings: Findings) {}

  add(frame: Frame): void {
    const { stream, stored } = frame;
    const framer = this.#parts.get(stream);
    if (frame.status === 'void') {
      const joining = framer ?? new Framer();
      this.#parts.set(stream, joining);
      this.#check(joining.push(stored));
    } else {
      this.#parts.delete(stream);
      this.#check([...(framer?.end() ?? []), frame]);
    }
  }

  finish(): void {
    for (const framer of this.#parts.values()) this.#check(framer.end());
  }

  #check(frames: readonly Frame[]): void {
    for (const frame of frames) checkedDecision(frame, this.findings);
  }
}

class Batch {
  readonly appends: (Append & { events: NewEvent[] })[] = [];
  bytes = 0;
  #lastBytes = 0;

  add({ stream, expectedRevision, events }: Append): void {
    const size = byteSize(events);
    const last = this.appends.at(-1);
    const fitsLast = last?.stream === stream && this.#lastBytes + size <= MAX_APPEND_BYTES;
    // The record of an earlier restore goes alone, since a resumed restore may send it again.
    if (fitsLast && stream !== OPERATIONS_STREAM) {
      last.events.push(...events);
      this.#lastBytes += size;
    } else {
      this.appends.push({ stream, expectedRevision, events: [...events] });
      this.#lastBytes = size;
    }
    this.bytes += size;
  }
}
