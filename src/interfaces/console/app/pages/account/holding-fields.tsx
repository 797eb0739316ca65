import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { figure } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { distributorLabel, fundLabel } from '../../lib/names.js';
import { Select, type Choice } from '../../parts/forms.js';

/** A fund, and one of the distributors at which the customer has it. Both stay chosen when the holdings change. */
export function HoldingFields({ holdings }: { holdings: readonly HoldingView[] }): JSX.Element {
  const partsOf = (id: string): HoldingView['by_distributor'] =>
    holdings.find(({ product_id }) => product_id === id)?.by_distributor ?? [];
  const firstIn = (id = ''): [string, string] => [id, partsOf(id)[0]?.distributor_id ?? ''];
  const [[fund, distributor], choose] = useState(firstIn(holdings[0]?.product_id));
  const funds = new Set([...holdings.map(({ product_id }) => product_id), fund]);
  const free = new Map(partsOf(fund).map((part) => [part.distributor_id, part.free_qty]));
  const distributorChoice = (id: string): Choice => {
    const qty = figure(free.get(id) ?? '0.00');
    return [id, `${distributorLabel(id)} · ${t(`${qty} free`, `可用 ${qty} 份`)}`];
  };
  return (
    <>
      <Select
        label={t('Fund', '基金')}
        name="product_id"
        choices={[...funds].map((id) => [id, fundLabel(id)])}
        value={fund}
        onChange={(id) => choose(firstIn(id))}
      />
      <Select
        label={t('Distributor', '销售商')}
        name="distributor_id"
        choices={[...new Set([...free.keys(), distributor])].map(distributorChoice)}
        value={distributor}
        onChange={(id) => choose([fund, id])}
      />
    </>
  );
}
