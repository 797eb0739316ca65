import type { JSX } from 'preact';
import type { AccountEvent } from '../../../../../domain/kinds/registry.js';
import type { EventView } from '../../../../../ledger/groups.js';
import { figure, instant, yuan } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { reasonIn } from '../../lib/voice.js';
import { EVENTS, MOVES, RULES } from '../../lib/words.js';
import { Card } from '../../parts/layout.js';

export function Timeline({ events }: { events: readonly EventView[] }): JSX.Element {
  return (
    <Card
      title={t('Events', '事件时间线')}
      lead={t('As the log holds them, each chained to the one before.', '日志中的原始记录，逐条哈希相连。')}
    >
      <ol class="timeline">
        {events.map(({ id, type, revision, data, metadata }) => (
          <li
            key={id}
            class={/Risk(Alert|CheckFailed)|Blocked|Failed|Reversed/.test(type) ? 'warn' : undefined}
          >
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
    </Card>
  );
}

function gist({ type, data }: AccountEvent): string | undefined {
  if (type === 'LotsDebited' || type === 'LotCredited') {
    return `${type === 'LotsDebited' ? '−' : '+'}${figure(data.qty)} ${fundLabel(data.product_id)} @ ${data.nav}`;
  }
  if (type === 'RiskAlertRaised') return data.rules.map(({ rule }) => word(RULES, rule)).join(' · ');
  if (type === 'RedemptionDeferred') {
    const { request, trade_date } = data.order;
    const qty = figure('qty' in request ? request.qty : undefined);
    return t(`${qty} shares, dated ${trade_date}`, `${qty} 份，交易日 ${trade_date}`);
  }
  if (type === 'OrderMoved') {
    const { previous_trade_date: before, order, reason } = data;
    const dates = before === order.trade_date ? order.trade_date : `${before} → ${order.trade_date}`;
    return t(
      `${word(MOVES, reason)}. Trade date ${dates}, to be confirmed on ${order.confirm_date}`,
      `${word(MOVES, reason)}。交易日 ${dates}，确认日 ${order.confirm_date}`,
    );
  }
  if (type === 'ConfirmationMoved')
    return `${word(MOVES, 'closure')} · ${data.previous_confirmed_at} → ${data.confirmed_at}`;
  if (type === 'TradeReversed') return data.reason;
  if (type === 'DividendPaid')
    return `${figure(data.entitled_qty)} × ${data.per_share} = ${yuan(data.amount)}`;
  if (type === 'SharesSplit')
    return `${figure(data.entitled_qty)} → ${figure(data.new_qty)} ${fundLabel(data.product_id)}`;
  if (type === 'OrderScaled') {
    const { request } = data.order;
    return `${figure(data.previous_qty)} → ${figure('qty' in request ? request.qty : undefined)}`;
  }
  if (type === 'IncomeCarried') return `${yuan(data.income)} ${fundLabel(data.product_id)}`;
  if (type === 'SharesTransferredOut' || type === 'SharesTransferredIn')
    return `${type === 'SharesTransferredOut' ? '−' : '+'}${figure(data.request.qty)} ${fundLabel(data.request.product_id)}`;
  if (type === 'OrderFailed') return reasonIn(data);
  return type === 'RiskCheckFailed' ? data.error : undefined;
}
