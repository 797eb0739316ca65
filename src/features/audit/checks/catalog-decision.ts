import type { CatalogEvent } from '../../../domain/catalog/events.js';
import type { CatalogTimeline } from '../../../domain/catalog/timeline.js';
import type { Decision } from '../../../domain/decision.js';
import { reasonOf } from '../../../messages/failure.js';
import type { Findings } from '../findings.js';
import { say } from './wording.js';

export function addOrReport(
  timeline: CatalogTimeline,
  decision: Decision<CatalogEvent>,
  findings: Findings,
): void {
  try {
    timeline.add(decision);
  } catch (error) {
    const message = say.notApplicable({ cause: reasonOf(error) });
    findings.report('catalog', decision, { field: decision.events[0]?.type ?? 'events', message });
  }
}
