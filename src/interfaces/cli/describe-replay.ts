import { ACCOUNT_EVENTS, type AccountEvent } from '../../domain/kinds/registry.js';
import { isListing, withLotsJoined } from '../../domain/listed-lots.js';
import { given, type Line, type Section } from '../../domain/sheet/lines.js';
import { workedSheet } from '../../features/audit/replay/worked-sheet.js';
import type { Replay } from '../../features/audit/schemas.js';
import type { RepairReport } from '../../features/operations/repair.js';
import type { Message } from '../../messages/message.js';
import { render, type Voice } from '../../messages/render.js';
import { describeAll } from './discrepancies.js';
import { say } from './replay-wording.js';

/** A group's events, its worked sheet and the verdict, as blocks of text. */
export function describeReplay(replay: Replay, voice: Voice, repair?: RepairReport): string[] {
  const { ok, events, differences } = replay;
  const said = (message: Message): string => render(message, voice);
  return given([
    ...sheetOf(replay, voice),
    ...replay.later_corrections.map((correction) => said(say.corrected(correction))),
    repair && said(say.repaired({ rows: repair.written.length, check: say[repair.risk_check]() })),
    events.at(-1)?.type === 'RiskCheckFailed' && said(say.unscreened()),
    ...describeAll(differences),
    said(ok ? say.ok() : say.notOk({ count: differences.length })),
  ]);
}

function sheetOf({ ok, group_id, events: stored, income }: Replay, voice: Voice): string[] {
  try {
    const events = withLotsJoined(stored);
    const joined = new Map(events.map((event) => [event.revision, event]));
    const { heading, sections } = workedSheet(events, income);
    const history = stored.flatMap((event) => happening(joined.get(event.revision) ?? event, voice));
    return [
      [say.group({ group_id }), ...heading].map((line) => render(line, voice)),
      [render(say.history(), voice), ...history],
      ...sections.map((section) => sectionText(section, voice)),
    ].map((lines) => lines.join('\n  '));
  } catch (error) {
    if (ok) throw error;
    return [render(say.tooDamaged({ group_id }), voice)];
  }
}

function sectionText({ title, product_id, lines }: Section, voice: Voice): string[] {
  return [
    given([render(title, voice), product_id]).join(' · '),
    ...lines.map((line) => (line.role === 'detail' ? '  ' : '') + render(sentenceOf(line), voice)),
  ];
}

function sentenceOf({ label, formula, value, rounding }: Line): Message {
  if (value === undefined) return label;
  const sum = formula === undefined ? value : `${formula} = ${value}`;
  return say.labelled({ label, figures: rounding ? say.rounded({ sum, rounding }) : sum });
}

function happening({ metadata, revision, ...event }: Replay['events'][number], voice: Voice): string[] {
  const { at, actor, trace_id, catalog_revision, index } = metadata;
  const { type, data } = event as AccountEvent;
  const decided = say.decided({ at, actor: JSON.stringify(actor), trace_id, revision: catalog_revision });
  const label = `  ${revision} ${type}`;
  const remark = isListing(event) ? undefined : ACCOUNT_EVENTS[type].remark?.(data);
  return given([
    index === 0 && render(decided, voice),
    remark === undefined ? label : render(say.labelled({ label, figures: remark }), voice),
  ]);
}
