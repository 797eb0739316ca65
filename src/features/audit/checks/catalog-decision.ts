import type { CatalogEvent } from '../../../domain/catalog/events.js';
import type { CatalogTimeline } from '../../../domain/catalog/timeline.js';
import type { Decision } from '../../../domain/decision.js';
import { messageOf } from '../../../domain/errors.js';
import type { Findings } from '../findings.js';

export function addOrReport(
  timeline: CatalogTimeline,
  decision: Decision<CatalogEvent>,
  findings: Findings,
): void {
  try {
    timeline.add(decision);
  } catch (error) {
    const message = `cannot be applied. ${messageOf(error)}`;
    findings.report('catalog', decision, { field: decision.events[0]?.type ?? 'events', message });
  }
}
