import type { JSX } from 'preact';
import type { ProductView } from '../../../../../ledger/products.js';
import { t } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { Card, Facts, Page } from '../../parts/layout.js';
import { Loaded } from '../../parts/states.js';
import { Actions, Income } from './actions.js';
import { ComingChanges } from './coming-changes.js';
import { Fees } from './fees.js';
import { Openness } from './funds.js';
import { NavHistory } from './nav-history.js';
import { termFacts } from './terms.js';

export function FundPage({ id }: { id: string }): JSX.Element {
  return (
    <Loaded from={useGet<ProductView>(`products/${id}`)}>
      {(fund) => (
        <Page
          title={fund.name}
          lead={
            <>
              <span class="id">{id}</span> <Openness fund={fund} />
            </>
          }
        >
          <NavHistory fund={fund} />
          <div class="columns">
            <Card title={t('Terms', '产品要素')}>
              <Facts of={termFacts(fund)} />
            </Card>
            <Card title={t('Fees', '费率')}>
              <Fees fund={fund} />
            </Card>
          </div>
          <ComingChanges fund={fund} />
          {(fund.income_from !== null || fund.product_type === 'money') && <Income productId={id} />}
          {fund.income_from === null && <Actions productId={id} />}
        </Page>
      )}
    </Loaded>
  );
}
