import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FreezeState } from '../../../../../domain/kinds/freeze/events.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { post } from '../../lib/api.js';
import { figure, instant, NONE, today } from '../../lib/format.js';
import { useKeyedRequest } from '../../lib/keyed-request.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { useSession } from '../../lib/session.js';
import { AskFirst } from '../../parts/ask-first.js';
import { Checkbox, Form, Input } from '../../parts/forms.js';
import { Card } from '../../parts/layout.js';
import { fundColumn } from '../../parts/links.js';
import { NumberInput } from '../../parts/number-input.js';
import { Problem } from '../../parts/states.js';
import { distributorColumn, PagedTable, withNote } from '../../parts/table.js';
import { Unsettled } from '../../parts/unsettled.js';
import { HoldingFields } from './holding-fields.js';

interface Props {
  readonly customerId: string;
  readonly holdings: readonly HoldingView[];
  readonly onChange: () => void;
}

export function Freezes({ customerId, holdings, onChange }: Props): JSX.Element {
  const mayFreeze = useSession().may('freeze');
  const path = `customers/${customerId}/freezes`;
  const [adding, setAdding] = useState(false);
  const [overrides, setOverrides] = useState(false);
  const [version, setVersion] = useState(0);
  const changed = (): void => (setVersion((count) => count + 1), onChange());
  const freezing = useKeyedRequest<FreezeState>({ kind: 'freeze', customerId }, (frozen) => {
    changed();
    if (frozen) toggle(false);
  });
  function toggle(open: boolean): void {
    setAdding(open);
    setOverrides(false);
    freezing.reset();
  }
  const release = (freeze: FreezeState): JSX.Element | string => {
    const { freeze_id, released_at, released_by, ends_on, reason } = freeze;
    if (released_at) return withNote(t('Released', '已解冻'), `${released_by} · ${instant(released_at)}`);
    if (ends_on && ends_on < today()) return t('Ended', '已到期');
    if (!mayFreeze) return t('Frozen', '冻结中');
    const [qty, fund] = [figure(freeze.qty), fundLabel(freeze.product_id)];
    return (
      <AskFirst
        key={freeze_id}
        label={t('Release', '解冻')}
        text={t(
          `Release ${qty} shares of ${fund}, frozen for “${reason}”? They can then be sold at once.`,
          `确定解冻 ${fund} 的 ${qty} 份吗？冻结原因为“${reason}”。解冻后即可赎回或转出。`,
        )}
        yes={t('Release them', '确认解冻')}
        work={() => post(`${path}/${freeze_id}/release`)}
        onTried={changed}
      />
    );
  };
  return (
    <Card
      title={t('Frozen shares', '份额冻结')}
      actions={
        mayFreeze &&
        holdings.length > 0 && (
          <button type="button" class="quiet" aria-expanded={adding} onClick={() => toggle(!adding)}>
            {t('Freeze shares', '冻结份额')}
          </button>
        )
      }
    >
      <Unsettled request={freezing} />
      <div class="answer" hidden={freezing.unsettled !== undefined}>
        {adding && (
          <Form
            class="inline"
            onEdit={freezing.reset}
            onSubmit={(values) =>
              freezing.submit({ path, body: { ...values, override_orders: overrides || undefined } })
            }
          >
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
            <button aria-busy={freezing.busy}>{t('Freeze', '冻结')}</button>
          </Form>
        )}
        <Problem error={freezing.error} />
      </div>
      <PagedTable<FreezeState>
        path={path}
        version={version}
        empty={t('No shares have been frozen.', '没有冻结记录。')}
        columns={[
          fundColumn(),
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
