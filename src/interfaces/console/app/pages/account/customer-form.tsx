import type { JSX } from 'preact';
import type { CustomerView } from '../../../../../domain/kinds/customer/kind.js';
import { api, ApiError, type Tagged } from '../../lib/api.js';
import { customerPath } from '../../lib/customers.js';
import { t } from '../../lib/language.js';
import { halfWidth } from '../../lib/numbers.js';
import { useAction } from '../../lib/requests.js';
import { HOLDER_TYPES } from '../../lib/words.js';
import { choicesOf, Form, Input, Select, type Choice, type Values } from '../../parts/forms.js';
import { Card } from '../../parts/layout.js';
import { Problem } from '../../parts/states.js';
import { lookalikesOf, LookalikeWarning } from './lookalikes.js';

const LEVELS = ['C1', 'C2', 'C3', 'C4', 'C5'].map((level): Choice => [level, level]);

/** Opens an account, or changes `customer` unless someone else has since it was read. */
export function CustomerForm(props: {
  customer?: Tagged<CustomerView>;
  reload?: () => void;
  onSaved: (id: string) => void;
}): JSX.Element {
  const { customer, reload, onSaved } = props;
  const saving = useAction(async (values: Values, isWarned: boolean) => {
    const { id: typed = customer?.customer_id ?? '', ...body } = values;
    const id = halfWidth(typed);
    const path = customerPath(id);
    if (customer) {
      await api(path, {
        method: 'PUT',
        body: edited(body, customer),
        headers: { 'If-Match': customer.etag },
      });
    } else {
      const lookalikes = isWarned ? [] : await lookalikesOf(id);
      if (lookalikes?.length !== 0) return { values, lookalikes };
      await api(path, { method: 'PUT', body, headers: { 'If-None-Match': '*' } }).catch(refuseAsTaken);
    }
    onSaved(id);
    return undefined;
  });
  const warning = saving.value;
  return (
    <Card title={customer ? t('Name and assessment', '姓名与风险测评') : t('New account', '新账户')}>
      <Form class="inline" onSubmit={(values) => saving.run(values, false)} onEdit={saving.reset}>
        {!customer && <Input label={t('New customer id', '新客户编号')} name="id" required maxLength={32} />}
        <Input label={t('Name', '姓名')} name="name" value={customer?.name} required />
        <Select
          label={t('Holder type', '持有人类型')}
          name="holder_type"
          value={customer?.holder_type}
          choices={choicesOf(HOLDER_TYPES)}
        />
        <Select
          label={t('Risk level', '风险等级')}
          name="risk_level"
          value={customer?.risk_level ?? undefined}
          choices={customer?.risk_level ? LEVELS : [['', t('Not assessed', '未测评')], ...LEVELS]}
        />
        <Input
          label={t('Valid until', '测评有效期至')}
          name="risk_expires_at"
          type="date"
          value={customer?.risk_expires_at ?? undefined}
        />
        <button aria-busy={saving.busy}>{t('Save', '保存')}</button>
      </Form>
      {warning && (
        <LookalikeWarning lookalikes={warning.lookalikes} onOpen={() => saving.run(warning.values, true)} />
      )}
      <Problem error={saving.error} retry={isFailedPrecondition(saving.error) ? reload : undefined} />
    </Card>
  );
}

/** An assessment goes whole, and only if it was edited. */
function edited({ name, holder_type, ...assessment }: Values, customer: CustomerView): object {
  const isSame =
    (assessment.risk_level ?? null) === customer.risk_level &&
    (assessment.risk_expires_at ?? null) === customer.risk_expires_at;
  return {
    ...(name !== customer.name && { name }),
    ...(holder_type !== customer.holder_type && { holder_type }),
    ...(!isSame && assessment),
  };
}

function isFailedPrecondition(error: unknown): boolean {
  return error instanceof ApiError && error.status === 412;
}

function refuseAsTaken(error: unknown): never {
  if (!isFailedPrecondition(error)) throw error;
  throw new ApiError(409, {
    error_code: 'STATE_CONFLICT',
    message: t('That id has an account already.', '该客户编号已开户。'),
  });
}
