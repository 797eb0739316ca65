import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FreezeState } from '../../../../../domain/kinds/freeze/events.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { newKey, post } from '../../lib/api.js';
import { figure, instant } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { distributorLabel } from '../../lib/words.js';
import { Form, Input, Select } from '../../parts/forms.js';
import { Card } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { Problem } from '../../parts/states.js';
import { distributorColumn, PagedTable, withNote } from '../../parts/table.js';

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
  const [version, setVersion] = useState(0);
  const change = useAction(async (target: string, body?: object) => {
    await post(target, body).finally(() => (setVersion(version + 1), onChange()));
    setKey(undefined);
  });
  const release = ({ freeze_id, released_at }: FreezeState): JSX.Element | string => {
    if (released_at) return `${t('Released', '已解冻')} ${instant(released_at)}`;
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
        <Form class="inline" onSubmit={(body) => change.run(path, { ...body, client_request_id: key })}>
          <HoldingFields holdings={holdings} />
          <Input label={t('Shares', '份额')} name="qty" inputMode="decimal" required />
          <Input label={t('Reason', '原因')} name="reason" required />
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
          [t('Shares', '份额'), (it) => figure(it.qty), 'figure'],
          [t('Reason', '原因'), (it) => it.reason, 'text'],
          [t('Frozen by', '操作人'), (it) => withNote(it.frozen_by, instant(it.frozen_at))],
          [t('State', '状态'), release],
        ]}
      />
    </Card>
  );
}

/** A fund, and one of the distributors at which the customer has it. */
function HoldingFields({ holdings }: Pick<Props, 'holdings'>): JSX.Element {
  const [productId, setProductId] = useState<string>();
  const holding = holdings.find(({ product_id }) => product_id === productId) ?? holdings[0];
  return (
    <>
      <Select
        label={t('Fund', '基金')}
        name="product_id"
        choices={holdings.map((it) => [it.product_id, it.product_name])}
        value={holding?.product_id}
        onChange={setProductId}
      />
      <Select
        key={holding?.product_id}
        label={t('Distributor', '销售商')}
        name="distributor_id"
        choices={(holding?.by_distributor ?? []).map(({ distributor_id: id }) => [id, distributorLabel(id)])}
      />
    </>
  );
}
