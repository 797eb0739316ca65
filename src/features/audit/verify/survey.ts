import { CATALOG_STREAM } from '../../../domain/streams.js';
import type { StreamHead } from '../../../stores/log/envelope.js';
import { NO_STREAM } from '../../../stores/log/event-log.js';
import { envelopeOf, rulesVersionOf } from '../../../stores/log/framing.js';
import { Chains } from '../checks/chains.js';
import type { Findings } from '../findings.js';
import type { Pages } from '../history.js';
import { SealCheck } from '../seal/seal-check.js';
import type { Seal } from '../seal/seal.js';

export interface Survey {
  readonly events: number;
  readonly heads: ReadonlyMap<string, StreamHead>;
  /** The newest rules version that the log had before a decision which names an older one, by `placeOf` it. */
  readonly rulesReached: ReadonlyMap<string, number>;
  /** The groups that have a reversal. */
  readonly reversed: ReadonlySet<string>;
}

export function placeOf({ stream, revision }: { stream: string; revision: number }): string {
  return `${revision} ${stream}`;
}

/** One pass in log order, for all that depends on that order: the chains, the seal, and what each decision could know. */
export async function survey(pages: Pages, seal: Seal | undefined, findings: Findings): Promise<Survey> {
  const chains = new Chains(findings);
  const sealCheck = seal && new SealCheck(seal);
  const rulesReached = new Map<string, number>();
  const reversed = new Set<string>();
  let rulesVersion = 1;
  let events = 0;
  let catalogRevision = NO_STREAM;
  for await (const page of pages) {
    for (const event of page) {
      chains.follow(event);
      sealCheck?.add(event);
      const envelope = event.metadata.includes('"index":0,') ? envelopeOf(event) : undefined;
      if (envelope && !(envelope.catalog_revision <= catalogRevision)) {
        const recorded = envelope.catalog_revision;
        const message = `is ${recorded}, and the catalog had only reached ${catalogRevision}`;
        const place = { ...event, groupId: envelope.$correlationId };
        findings.report('catalog', place, { field: 'metadata.catalog_revision', recorded, message });
      }
      const named = envelope ? rulesVersionOf(envelope) : rulesVersion;
      if (named < rulesVersion) rulesReached.set(placeOf(event), rulesVersion);
      else rulesVersion = named;
      if (event.type === 'TradeReversed') reversed.add(envelopeOf(event)?.$correlationId ?? '');
      if (event.stream === CATALOG_STREAM) catalogRevision = event.revision;
    }
    events += page.length;
  }
  sealCheck?.finish(chains.heads.keys(), findings);
  return { events, heads: chains.heads, rulesReached, reversed };
}
