import type { JSX } from 'preact';
import type { CustomerView } from '../../../../ledger/customers.js';
import { api, ApiError } from '../../lib/api.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { Form, Input, Select, type Choice, type Values } from '../../parts/forms.js';
import { Card } from '../../parts/layout.js';
import { Problem } from '../../parts/states.js';

const LEVELS = ['C1', 'C2', 'C3', 'C4', 'C5'].map((level): Choice => [level, level]);

/** Opens an account, or changes `customer`. */
export function CustomerForm({
  customer,
  onSaved,
}: {
  customer?: CustomerView;
  onSaved: (id: string) => void;
}): JSX.Element {
  const saving = useAction(async ({ id = customer?.customer_id ?? '', ...body }: Values) => {
    const path = `customers/${encodeURIComponent(id)}`;
    if (!customer) await refuseIfTaken(path);
    await api(path, { method: 'PUT', body });
    onSaved(id);
  });
  return (
    <Card title={customer ? t('Name and assessment', '姓名与风险测评') : t('New account', '新账户')}>
      <Form class="inline" onSubmit={saving.run}>
        {!customer && <Input label={t('New customer id', '新客户编号')} name="id" required maxLength={32} />}
        <Input label={t('Name', '姓名')} name="name" value={customer?.name} required />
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
      <Problem error={saving.error} />
    </Card>
  );
}

/** The same request renames an account that exists, which is not what someone opening one means. */
async function refuseIfTaken(path: string): Promise<void> {
  try {
    await api(path);
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) return;
    throw error;
  }
  throw new ApiError(409, {
    error_code: 'STATE_CONFLICT',
    message: t('That id has an account already.', '该客户编号已开户。'),
  });
}
