import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FreezeState } from '../../../../../domain/kinds/freeze/events.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { newKey, post } from '../../lib/api.js';
import { figure, instant, NONE, today } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { Checkbox, Form, Input } from '../../parts/forms.js';
import { Card } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { NumberInput } from '../../parts/number-input.js';
import { Problem } from '../../parts/states.js';
import { distributorColumn, PagedTable, withNote } from '../../parts/table.js';
import { HoldingFields } from './holding-fields.js';

interface Props {
  readonly customerId: string;
  readonly holdings: readonly HoldingView[];
  readonly onChange: () => void;
}

export function Freezes({ customerId, holdings, onChange }: Props): JSX.Element {
  const mayFreeze = useSession().may('freeze');
  const path = `customers/${customerId}/freezes`;
  // Set while the form is open, so that sending it twice freezes once.
  const [key, setKey] = useState<string>();
  const adding = key !== undefined;
  const [overrides, setOverrides] = useState(false);
  const [version, setVersion] = useState(0);
  const change = useAction(async (target: string, body?: object) => {
    await post(target, body).finally(() => (setVersion(version + 1), onChange()));
    setKey(undefined);
    setOverrides(false);
  });
  const freeze = (body: Readonly<Record<string, string>>): void =>
    change.run(path, {
      ...body,
      override_orders: overrides || undefined,
      client_request_id: key,
    });
  const release = ({ freeze_id, released_at, ends_on }: FreezeState): JSX.Element | string => {
    if (released_at) return `${t('Released', '已解冻')} ${instant(released_at)}`;
    if (ends_on && ends_on < today()) return t('Ended', '已到期');
    if (!mayFreeze) return t('Frozen', '冻结中');
    return (
      <button type="button" class="quiet" onClick={() => change.run(`${path}/${freeze_id}/release`)}>
        {t('Release', '解冻')}
      </button>
    );
  };
  return (
    <Card
      title={t('Frozen shares', '份额冻结')}
      actions={
        mayFreeze &&
        holdings.length > 0 && (
          <button
            type="button"
            class="quiet"
            aria-expanded={adding}
            onClick={() => setKey(adding ? undefined : newKey())}
          >
            {t('Freeze shares', '冻结份额')}
          </button>
        )
      }
    >
      {adding && (
        <Form class="inline" onSubmit={freeze}>
          <HoldingFields holdings={holdings} />
          <NumberInput label={t('Shares', '份额')} name="qty" required />
          <Input label={t('Reason', '原因')} name="reason" required />
          <Input label={t('Last day, if any', '冻结截止日（可不填）')} name="ends_on" type="date" />
          <div class="options">
            <Checkbox
              label={t(
                'Also take shares that orders have reserved, so that those fail',
                '同时冻结在途申请占用的份额，相应申请将确认失败',
              )}
              checked={overrides}
              onChange={setOverrides}
            />
          </div>
          <button aria-busy={change.busy}>{t('Freeze', '冻结')}</button>
        </Form>
      )}
      <Problem error={change.error} />
      <PagedTable<FreezeState>
        path={path}
        version={version}
        empty={t('No shares have been frozen.', '没有冻结记录。')}
        columns={[
          [t('Fund', '基金'), (it) => <FundLink id={it.product_id} />],
          distributorColumn(),
          [
            t('Shares', '份额'),
            (it) =>
              withNote(
                figure(it.qty),
                it.requested_qty && `${t('at first', '原冻结')} ${figure(it.requested_qty)}`,
              ),
            'figure',
          ],
          [t('Last day', '截止日'), (it) => it.ends_on ?? NONE],
          [t('Reason', '原因'), (it) => it.reason, 'text'],
          [t('Frozen by', '操作人'), (it) => withNote(it.frozen_by, instant(it.frozen_at))],
          [t('State', '状态'), release],
        ]}
      />
    </Card>
  );
}
