import type { AnyEvent } from '../../../domain/decision.js';
import { kindOf } from '../../../domain/kinds/registry.js';
import { pageByIndex, type Page, type PageQuery } from '../../../domain/paging.js';
import { NO_SHEET, type WorkedSheet } from '../../../domain/sheet/lines.js';
import { sectionView, type SectionView } from '../../../domain/sheet/view.js';
import { groupDecisions } from '../../../ledger/groups.js';
import type { LedgerServices } from '../../../ledger/services.js';
import type { Abortable } from '../../../process/abortable.js';
import type { IncomeWorking } from '../schemas.js';
import { incomeSettledBy } from './income-days.js';
import { incomeSections } from './income-sheet.js';
import { incomeOfGroup } from './replay.js';

/** The one sheet of a group, which the command line, the API and the console all show. */
export function workedSheet(events: readonly AnyEvent[], income?: IncomeWorking | null): WorkedSheet {
  const { heading, sections } = kindOf(events[0]?.type)?.sheet?.(events) ?? NO_SHEET;
  return { heading, sections: income ? [...incomeSections(income), ...sections] : sections };
}

export async function sheetPage(
  { core, log }: LedgerServices,
  groupId: string,
  query: PageQuery,
  { signal }: Abortable,
): Promise<Page<SectionView>> {
  const events = (await groupDecisions(core, groupId)).flatMap((decision) => decision.events);
  const income = incomeSettledBy(events) && (await incomeOfGroup(log, groupId, signal));
  const { items, next } = pageByIndex(workedSheet(events, income).sections, query);
  return { items: items.map(sectionView), next };
}
