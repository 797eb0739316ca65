import type { JSX } from 'preact';
import type { CustomerView } from '../../../../../domain/kinds/customer/kind.js';
import { put } from '../../lib/api.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { ACCOUNT_STATUSES } from '../../lib/words.js';
import { choicesOf, Input, Select, type Values } from '../../parts/forms.js';
import { Question } from '../../parts/question.js';

export function StatusForm({ customer, onEnd }: { customer: CustomerView; onEnd: () => void }): JSX.Element {
  const mayClose = useSession().may('operate');
  const saving = useAction((change: Values) =>
    put(`customers/${customer.customer_id}/status`, change).then(onEnd),
  );
  const choices = choicesOf(ACCOUNT_STATUSES).filter(
    ([status]) => status !== customer.status && (mayClose || status !== 'closed'),
  );
  return (
    <Question
      text={t(
        'A frozen account cannot deal, and its pending orders fail. Its dividends go on. Only an empty account can be closed.',
        '账户冻结后不能交易，待确认申请将确认失败，分红照常发放。账户清空后才能销户。',
      )}
      yes={t('Change the status', '确认变更')}
      action={saving}
      onNo={onEnd}
    >
      <Select label={t('New status', '变更为')} name="status" choices={choices} />
      <Input label={t('Reason', '原因')} name="reason" required />
    </Question>
  );
}
