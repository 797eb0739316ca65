import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { t } from '../../lib/language.js';
import { distributorLabel } from '../../lib/words.js';
import { Select } from '../../parts/forms.js';

/** A fund, and one of the distributors at which the customer has it. */
export function HoldingFields({ holdings }: { holdings: readonly HoldingView[] }): JSX.Element {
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
