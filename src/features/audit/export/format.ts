import { z } from 'zod';
import type { StoredEvent } from '../../../stores/log/event-log.js';
import type { Sealer } from '../seal/seal.js';

// docs/events.md describes this format. An export holds no time and no position of its own, so every copy of
// a history exports to the same bytes.

export const FORMAT = 'fund-ledger-export';
export const HEADER = JSON.stringify({ format: FORMAT, version: 1 });

const trailerSchema = z.object({ end: z.literal(FORMAT), events: z.int(), digest: z.string() });
export type Trailer = z.output<typeof trailerSchema>;

/** Hashes cover the text of `metadata` and `data`, so both are cut out of the line and never parsed and printed. */
const EVENT_LINE =
  /^\{"stream":"([\w.-]+)","revision":(\d{1,15}),"id":"([0-9a-f-]{36})","type":"(\w+)","metadata":(\{[^\t]*?,"hash":"[0-9a-f]{64}"\}),"data":([^\t]+)\}\r?$/;

export function lineOf({ stream, revision, id, type, metadata, data }: StoredEvent): string {
  return `{"stream":"${stream}","revision":${revision},"id":"${id}","type":"${type}","metadata":${metadata},"data":${data}}`;
}

/** An exported event's position is the number of its line. */
export function eventIn(line: string, position: number): StoredEvent | undefined {
  const [, stream, revision, id = '', type = '', metadata = '', data = ''] = EVENT_LINE.exec(line) ?? [];
  if (stream === undefined) return undefined;
  return { stream, revision: Number(revision), position, id, type, metadata, data };
}

export function trailerOf(sealer: Sealer): Trailer {
  return { end: FORMAT, events: sealer.events, digest: sealer.digest() };
}

export function trailerIn(line: string): Trailer | undefined {
  try {
    return trailerSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
