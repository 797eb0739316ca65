import type { JSX } from 'preact';
import type { RuleHit } from '../../../../../domain/kinds/alert/events.js';
import type { HandledAlert } from '../../../../../features/risk-desk/risk-desk.js';
import type { AlertItem } from '../../../../../stores/tables/queries/items.js';
import { post } from '../../lib/api.js';
import { figure, instant, percent, yuan } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { RULES, TRADE_TYPES } from '../../lib/words.js';
import { Form, Input, type Values } from '../../parts/forms.js';
import { Card, Facts, StatusBadge } from '../../parts/layout.js';
import { CustomerLink, GroupLink } from '../../parts/links.js';
import { Problem } from '../../parts/states.js';

const UNRATED: Vocabulary = {
  not_assessed: ['not assessed', '未测评'],
  assessment_expired: ['with an expired assessment', '测评已过期'],
};

/** Once handled it stays in view with its outcome, so that the queue does not move under the officer's hand. */
export function AlertCard({ alert }: { alert: AlertItem }): JSX.Element {
  const mayHandle = useSession().may('handleAlerts');
  const handling = useAction((body: Values) =>
    post<HandledAlert>(`risk/alerts/${alert.alert_id}/handle`, body),
  );
  const { status, handled_by, note } = handling.value ?? alert;
  return (
    <Card
      title={[...new Set(alert.rules.map(({ rule }) => word(RULES, rule)))].join(' · ')}
      lead={
        <>
          <CustomerLink id={alert.customer_id} /> · {instant(alert.raised_at)}{' '}
          {alert.group_id && (
            <>
              · <GroupLink id={alert.group_id} />
            </>
          )}
        </>
      }
      actions={<StatusBadge status={status} />}
    >
      <Facts
        of={[
          ...alert.rules.map(
            (hit) => [`${hit.rule} ${hit.product_id ?? hit.entry_id ?? ''}`, finding(hit)] as const,
          ),
          ...alert.legs.map(
            (leg) => [`${word(TRADE_TYPES, leg.trade_type)} ${leg.product_id}`, yuan(leg.amount)] as const,
          ),
        ]}
      />
      {status !== 'open' && (
        <p class="handled" role="status">
          <strong>{handled_by}</strong> {note}
        </p>
      )}
      {status === 'open' && mayHandle && (
        <Form class="inline handling" onSubmit={handling.run}>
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

function finding({ rule, observed, threshold, matched_name }: RuleHit): string {
  if (rule === 'R-02')
    return `${t('Fund', '基金')} ${observed} · ${t('customer', '客户')} ${word(UNRATED, threshold)}`;
  const show = rule === 'AML' || rule === 'RISK-006' ? percent : figure;
  const measure = `${show(observed)} (${t('threshold', '阈值')} ${show(threshold)})`;
  return matched_name ? `${matched_name} · ${measure}` : measure;
}
