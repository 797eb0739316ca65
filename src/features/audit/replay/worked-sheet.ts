import { ACCOUNT_EVENTS, KINDS, type AccountEvent } from '../../../domain/kinds/registry.js';
import type { Replay } from '../schemas.js';

/** A group's events, and its recorded figures each beside the sum that gives it, as blocks of text. */
export function workedSheet({ group_id, events }: Replay): string[] {
  const kind = KINDS.find((each) => Object.hasOwn(each.events, events[0]?.type ?? ''));
  const { heading = [], workings = [] } = kind?.sheet?.(events) ?? {};
  const blocks = [
    [`Group ${group_id}`, ...heading],
    ['What happened', ...events.flatMap(happening)],
    ...workings,
  ];
  return blocks.flatMap((lines) => lines?.filter(Boolean).join('\n  ') ?? []);
}

function happening({ metadata, revision, ...event }: Replay['events'][number]): string[] {
  const { at, actor, trace_id, catalog_revision, index } = metadata;
  const { type, data } = event as AccountEvent;
  const who = `${at} by ${JSON.stringify(actor)} (trace ${trace_id}, catalog revision ${catalog_revision})`;
  const remark = ACCOUNT_EVENTS[type].remark?.(data);
  return [...(index === 0 ? [who] : []), `  ${revision} ${type}${remark === undefined ? '' : `: ${remark}`}`];
}
