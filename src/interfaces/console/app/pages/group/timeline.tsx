import type { JSX } from 'preact';
import type { AccountEvent } from '../../../../../domain/kinds/registry.js';
import type { EventView } from '../../../../../ledger/groups.js';
import { figure, instant } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { EVENTS, RULES } from '../../lib/words.js';

export function Timeline({ events }: { events: readonly EventView[] }): JSX.Element {
  return (
    <ol class="timeline">
      {events.map(({ id, type, revision, data, metadata }) => (
        <li key={id} class={/Risk(Alert|CheckFailed)|Blocked|Failed/.test(type) ? 'warn' : undefined}>
          <strong>{word(EVENTS, type)}</strong>
          {metadata.index === 0 && (
            <span>
              {instant(metadata.at)} · {metadata.actor}
            </span>
          )}
          <span>
            {data
              ? gist({ type, data } as AccountEvent)
              : t('Its contents are for the risk desk.', '内容仅限风控与审计查看。')}
          </span>
          <details>
            <summary class="id">
              #{revision} {type} · {metadata.hash.slice(0, 8)}
            </summary>
            <pre tabIndex={0}>{JSON.stringify({ data, metadata }, null, 2)}</pre>
          </details>
        </li>
      ))}
    </ol>
  );
}

function gist({ type, data }: AccountEvent): string | undefined {
  if (type === 'LotsDebited' || type === 'LotCredited') {
    return `${type === 'LotsDebited' ? '−' : '+'}${figure(data.qty)} ${data.product_id} @ ${data.nav}`;
  }
  if (type === 'RiskAlertRaised') return data.rules.map(({ rule }) => word(RULES, rule)).join(' · ');
  if (type === 'OrderFailed') return data.message;
  return type === 'RiskCheckFailed' ? data.error : undefined;
}
