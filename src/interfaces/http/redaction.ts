import type { Discrepancy } from '../../features/audit/schemas.js';
import { say } from '../../features/audit/wording.js';
import type { ImportReport } from '../../features/imports/schemas.js';
import { hasRole } from '../auth/access.js';
import type { AuthContext } from '../auth/context.js';
import type { EventView } from '../../ledger/groups.js';
import { worded } from '../../messages/worded.js';

/** By prefix, so that a risk event that is added later is withheld too. */
const RISK_EVENT = /^(Risk|Watchlist)/;
const RISK_FIELD = /^(Risk|Watchlist|risk_alert|risk_check|audit_log)/;

const seesRiskData = (auth: AuthContext): boolean => hasRole(auth, ['auditor', 'risk_officer']);

export function eventsFor(auth: AuthContext, events: readonly EventView[]): readonly EventView[] {
  // With the salt, a certificate's number could be found by trying them all.
  const isWithheld = (type: string): boolean =>
    type === 'CertificateSaltSet' || (RISK_EVENT.test(type) && !seesRiskData(auth));
  return events.map((event) => (isWithheld(event.type) ? { ...event, data: null } : event));
}

export function differencesFor(
  auth: AuthContext,
  differences: readonly Discrepancy[],
): readonly Discrepancy[] {
  if (seesRiskData(auth)) return differences;
  return differences.map((difference) => {
    const field = difference.field.replace(/\W.*/s, '');
    if (!RISK_FIELD.test(field)) return difference;
    const message = say.withheld({ field });
    return { ...difference, field, recorded: null, expected: null, ...worded({ message }) };
  });
}

/** Whoever imports a watch list learns which entries it changes, but not what they said before. */
export function importReportFor(auth: AuthContext, report: ImportReport): ImportReport {
  if (report.kind !== 'watchlist' || seesRiskData(auth)) return report;
  return {
    ...report,
    overwrites: report.overwrites.map((each) => ({ ...each, name: null, old_value: '***' })),
  };
}
