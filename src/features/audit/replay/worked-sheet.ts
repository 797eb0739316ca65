import { ACCOUNT_EVENTS, kindOf, type AccountEvent } from '../../../domain/kinds/registry.js';
import { isListing, withLotsJoined } from '../../../domain/listed-lots.js';
import type { Replay } from '../schemas.js';
import { incomeSheet } from './income-days.js';

/** A group's events, and its recorded figures each beside the sum that gives it, as blocks of text. */
export function workedSheet({ group_id, events: stored, income }: Replay): string[] {
  const events = withLotsJoined(stored);
  const joined = new Map(events.map((event) => [event.revision, event]));
  const kind = kindOf(events[0]?.type);
  const { heading = [], workings = [] } = kind?.sheet?.(events) ?? {};
  const blocks = [
    [`Group ${group_id}`, ...heading],
    ['What happened', ...stored.flatMap((event) => happening(joined.get(event.revision) ?? event))],
    income && incomeSheet(income),
    ...workings,
  ];
  return blocks.flatMap((lines) => lines?.filter(Boolean).join('\n  ') ?? []);
}

function happening({ metadata, revision, ...event }: Replay['events'][number]): string[] {
  const { at, actor, trace_id, catalog_revision, index } = metadata;
  const { type, data } = event as AccountEvent;
  const who = `${at} by ${JSON.stringify(actor)} (trace ${trace_id}, catalog revision ${catalog_revision})`;
  const remark = isListing(event) ? undefined : ACCOUNT_EVENTS[type].remark?.(data);
  return [...(index === 0 ? [who] : []), `  ${revision} ${type}${remark === undefined ? '' : `: ${remark}`}`];
}
