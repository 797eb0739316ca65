import { readSync } from 'node:fs';
import { detached } from '../../../stores/log/envelope.js';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import type { Findings } from '../findings.js';
import type { History } from '../history.js';
import { exportedEvents, linesIn, type ExportFile } from './export-file.js';
import { eventIn } from './format.js';

const MAX_RUN_BYTES = 256 * 1024;

/** Consecutive lines of one stream. */
interface Run {
  readonly start: number;
  end: number;
  readonly before: Run | undefined;
}

/** Reads an export in place. Its first pass notes where each stream's lines are, so nothing is written anywhere. */
export function exportHistory(file: ExportFile, findings: Findings): History {
  const lastRuns = new Map<string, Run>();
  return {
    async *all(onProgress) {
      for await (const events of exportedEvents(file, findings)) {
        for (const { stream, start, end } of events) {
          const before = lastRuns.get(stream);
          if (before?.end === start && end - before.start <= MAX_RUN_BYTES) before.end = end;
          else lastRuns.set(before ? stream : detached(stream), { start, end, before });
        }
        yield events;
        const last = events.at(-1);
        if (last) onProgress?.(last.end, file.size);
      }
    },
    *stream(name) {
      const runs: Run[] = [];
      for (let run = lastRuns.get(name); run; run = run.before) runs.push(run);
      for (const run of runs.reverse()) yield eventsOf(file, run);
    },
    ending(name) {
      const last = lastRuns.get(name);
      const events = [last?.before, last].flatMap((run) => (run ? eventsOf(file, run) : []));
      return Promise.resolve(events.slice(-2));
    },
  };
}

/** Synchronous, because a trip through the thread pool costs more than reading these few lines. */
function eventsOf({ handle }: ExportFile, { start, end }: Run): StoredEvent[] {
  const buffer = Buffer.allocUnsafe(end - start);
  const bytes = readSync(handle.fd, buffer, 0, buffer.length, start);
  return linesIn(buffer.subarray(0, bytes), start).flatMap(({ text }) => eventIn(text, 0) ?? []);
}
