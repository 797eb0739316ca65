import { OPERATIONS_STREAM } from '../../../domain/streams.js';
import type { Append } from '../../../stores/log/append.js';
import { byteSize, MAX_APPEND_BYTES, type StoredEvent } from '../../../stores/log/event-log.js';
import type { Frame } from '../../../stores/log/framing.js';
import { Chains } from '../checks/chains.js';
import { checkedDecision } from '../checks/frames.js';
import { describe, Findings } from '../findings.js';
import { framesOf } from '../history.js';
import type { Sealer } from '../seal/seal.js';
import { badExport, exportedEvents, type ExportFile } from '../export/export-file.js';

/** One commit of the embedded log, and so one fsync. */
const BATCH_BYTES = 4 * 1024 * 1024;

/**
 * An export as batches of appends, in log order. It refuses the file at its first flaw. No decision is
 * split, and the cuts depend on the file alone, so a repeated append is the very same append.
 */
export async function* checkedAppends(
  file: ExportFile,
  sealer: Sealer,
  onRead: (bytes: number) => void,
): AsyncGenerator<Append[]> {
  const findings = new Findings();
  const chains = new Chains(findings);
  let batch = new Batch();
  let read = 0;
  for await (const frames of framesOf(exportedEvents(file, findings, sealer))) {
    for (const frame of frames) {
      for (const event of frame.stored) chains.follow(event);
      checkedDecision(frame, findings);
      if (!batch.add(frame))
        throw badExport(file.path, `has a decision above 1 MiB at line ${frame.last.position}`);
    }
    const [flaw] = findings.discrepancies;
    if (flaw) throw badExport(file.path, `is damaged (${describe(flaw)}). Restore from another export`);
    if (batch.bytes < BATCH_BYTES) continue;
    yield batch.appends;
    onRead(Math.min((read += batch.bytes), file.size));
    batch = new Batch();
  }
  yield batch.appends;
  onRead(file.size);
}

class Batch {
  readonly appends: (Append & { events: StoredEvent[] })[] = [];
  bytes = 0;
  #lastBytes = 0;

  /** False if no append can hold the frame. */
  add({ stream, revision, stored }: Frame): boolean {
    const size = byteSize(stored);
    const last = this.appends.at(-1);
    const fitsLast = last?.stream === stream && this.#lastBytes + size <= MAX_APPEND_BYTES;
    // The record of an earlier restore goes alone, since a resumed restore may send it again.
    if (fitsLast && stream !== OPERATIONS_STREAM) {
      last.events.push(...stored);
      this.#lastBytes += size;
    } else {
      this.appends.push({ stream, expectedRevision: revision - 1, events: [...stored] });
      this.#lastBytes = size;
    }
    this.bytes += size;
    return size <= MAX_APPEND_BYTES;
  }
}
