import type { JSX } from 'preact';
import type { Page } from '../../../../../domain/paging.js';
import type { AlertView } from '../../../../../features/risk-desk/alert-views.js';
import type { HandledAlert } from '../../../../../features/risk-desk/risk-desk.js';
import { api, post } from '../../lib/api.js';
import { useCustomer } from '../../lib/customers.js';
import { instant, NONE, yuan } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { codeOf } from '../../lib/refusals.js';
import { useAction, useLoad } from '../../lib/requests.js';
import { withQuery } from '../../lib/router.js';
import { findingOf } from '../../lib/rule-words.js';
import { useSession } from '../../lib/session.js';
import { ALERT_STATUSES, RULES } from '../../lib/words.js';
import { Form, Input, type Values } from '../../parts/forms.js';
import { Card, Facts, StatusBadge, type Fact } from '../../parts/layout.js';
import { CustomerLink, GroupLink } from '../../parts/links.js';
import { Problem } from '../../parts/states.js';

/** A conversion has a leg on each side, and is neither a redemption nor a subscription. */
const SIDES: Vocabulary = { redeem: ['Sold', '卖出'], subscribe: ['Bought', '买入'] };

/** Once handled it stays in view with its outcome, so that the queue does not move under the officer's hand. */
export function AlertCard({ alert }: { alert: AlertView }): JSX.Element {
  const { alert_id, customer_id, group_id } = alert;
  const mayHandle = useSession().may('handleAlerts');
  const name = useCustomer(customer_id).value?.name;
  const handling = useAction((body: Values) => post<HandledAlert>(`risk/alerts/${alert_id}/handle`, body));
  const isOvertaken = codeOf(handling.error) === 'STATE_CONFLICT';
  const theirs = useLoad(isOvertaken ? alert_id : undefined, (signal) => readAgain(alert, signal));
  const { status, handled_by, handled_at, note } = handling.value ?? theirs.value ?? alert;
  return (
    <Card
      title={[...new Set(alert.rules.map(({ rule }) => word(RULES, rule)))].join(' · ')}
      lead={
        <>
          {name} <CustomerLink id={customer_id} />
        </>
      }
      actions={<StatusBadge status={status} />}
    >
      {alert.rules.map((hit) => (
        <p>{findingOf(hit)}</p>
      ))}
      {alert.watchlist.map((match) => (
        <Facts of={namesOf(match, alert)} />
      ))}
      <Facts
        of={[
          [t('Business date', '业务日期'), alert.date],
          [t('Raised at', '触发时间'), instant(alert.raised_at)],
          [t('Trade', '交易编号'), group_id !== null && <GroupLink id={group_id} />],
          ...alert.legs.map((leg): Fact => [
            `${word(SIDES, leg.trade_type)} ${fundLabel(leg.product_id)}`,
            yuan(leg.amount),
          ]),
        ]}
      />
      {handled_at !== null && (
        <div class="handled" role="status">
          <Facts
            of={[
              [t('Decision', '处理结果'), word(ALERT_STATUSES, status)],
              [t('Decided by', '处理人'), handled_by],
              [t('Decided at', '处理时间'), instant(handled_at)],
              [t('Note', '处理意见'), note],
            ]}
          />
        </div>
      )}
      {status === 'open' && mayHandle && (
        <Form class="inline handling" onSubmit={handling.run} onEdit={handling.reset}>
          {/* A disabled first button keeps Enter in the note from making a decision that cannot be undone. */}
          <button hidden disabled />
          <Input label={t('Note', '处理意见')} name="note" required maxLength={4000} />
          <button name="decision" value="confirmed" disabled={handling.busy}>
            {t('Confirm', '确认风险')}
          </button>
          <button name="decision" value="dismissed" class="quiet" disabled={handling.busy}>
            {t('Dismiss', '排除')}
          </button>
        </Form>
      )}
      <Problem error={handling.error} />
    </Card>
  );
}

async function readAgain(alert: AlertView, signal: AbortSignal): Promise<AlertView | undefined> {
  const { alert_id, customer_id, date } = alert;
  const path = withQuery('risk/alerts', { customer_id, from: date, to: date, limit: 1000 });
  return (await api<Page<AlertView>>(path, { signal })).items.find((each) => each.alert_id === alert_id);
}

function namesOf(match: AlertView['watchlist'][number], { rules }: AlertView): Fact[] {
  const { entry_id, customer_name, listed_name, list, active } = match;
  const matched = rules.find((hit) => hit.entry_id === entry_id)?.matched_name;
  return [
    [t('The customer’s name then', '命中时的客户姓名'), customer_name ?? NONE],
    [t('Name on the list', '名单上的姓名'), matched ?? NONE],
    [t('An alias of', '名单主体'), listed_name !== null && listed_name !== matched && listed_name],
    [t('List', '所属名单'), list ?? t('Not named', '未注明')],
    [
      t('Entry', '名单编号'),
      active ? entry_id : t(`${entry_id}, since removed`, `${entry_id}（现已移出名单）`),
    ],
  ];
}
