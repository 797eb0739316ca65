import type { AnyEvent } from '../../../domain/decision.js';
import { kindOf } from '../../../domain/kinds/registry.js';
import { pageByIndex, type Page, type PageQuery } from '../../../domain/paging.js';
import { unreadable } from '../../../domain/recognise.js';
import { NO_SHEET, type WorkedSheet } from '../../../domain/sheet/lines.js';
import { sectionView, type SectionView } from '../../../domain/sheet/view.js';
import { groupDecisions } from '../../../ledger/groups.js';
import type { LedgerServices } from '../../../ledger/services.js';
import type { Abortable } from '../../../process/abortable.js';
import { say as flaw } from '../../../stores/log/wording.js';
import type { IncomeWorking } from '../schemas.js';
import { incomeSettledBy } from './income-days.js';
import { incomeSections } from './income-sheet.js';
import { redecide } from './replay.js';

/** The one sheet of a group, which the command line, the API and the console all show. */
export function workedSheet(events: readonly AnyEvent[], income?: IncomeWorking | null): WorkedSheet {
  const { heading, sections } = kindOf(events[0]?.type)?.sheet?.(events) ?? NO_SHEET;
  return { heading, sections: income ? [...incomeSections(income), ...sections] : sections };
}

export async function sheetPage(
  services: LedgerServices,
  groupId: string,
  query: PageQuery,
  { signal }: Abortable,
): Promise<Page<SectionView>> {
  const events = (await groupDecisions(services.core, groupId)).flatMap((decision) => decision.events);
  const income = incomeSettledBy(events) && (await incomeOfGroup(services, groupId, signal));
  const { items, next } = pageByIndex(workedSheet(events, income).sections, query);
  return { items: items.map(sectionView), next };
}

/** Only the account as a group met it can say how its income came about. */
async function incomeOfGroup(
  services: LedgerServices,
  groupId: string,
  signal: AbortSignal | undefined,
): Promise<IncomeWorking | undefined> {
  const { group, findings } = await redecide(services, groupId, signal);
  const damage = findings.discrepancies.find(({ check }) => check === 'chain');
  if (damage?.stream) throw unreadable(damage.stream, damage.revision ?? 0, flaw.damaged());
  return group.income;
}
