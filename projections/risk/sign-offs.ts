import type { LedgerDecision } from '../../src/domain/recognise.js';
import { defineTable, rowOf, type TableRow } from '../projection.js';

/** A step that concerns no distributor has an empty `distributor_id`. `revision` is the catalog's. */
export const riskSignOff = defineTable(
  'risk_sign_off',
  'latest',
  ['date', 'step', 'distributor_id'],
  ['status', 'revision', 'at', 'actor', 'note'],
);

/**
 * At most two rows for a fund: its last `NavCorrected`, and its last `CorrectionClosed`. Each says how far into the
 * fund's NAV stream it reaches, so a correction is open while the first reaches further.
 */
export const riskCorrection = defineTable(
  'risk_correction',
  'latest',
  ['product_id', 'event'],
  ['next_revision', 'at', 'actor'],
);

export function addSignOffRows(rows: TableRow[], decision: LedgerDecision): void {
  if (decision.kind !== 'catalog' && decision.kind !== 'nav') return;
  const { subject, revision, events } = decision;
  const by = { at: decision.at, actor: decision.actor.toWellFormed() };
  for (const { type, data } of events) {
    if (type === 'StepSignedOff' || type === 'SignOffWithdrawn') {
      const { date, step, distributor_ids: ids, note } = data;
      const status = type === 'StepSignedOff' ? 'signed' : 'withdrawn';
      for (const distributor_id of ids.length > 0 ? ids : [''])
        rows.push(rowOf(riskSignOff, { date, step, distributor_id, status, revision, note, ...by }));
    } else if (type === 'NavCorrected') {
      const next_revision = revision + events.length;
      rows.push(rowOf(riskCorrection, { product_id: subject, event: type, next_revision, ...by }));
    } else if (type === 'CorrectionClosed') {
      const { product_id, next_revision } = data;
      rows.push(rowOf(riskCorrection, { product_id, event: type, next_revision, ...by }));
    }
  }
}
