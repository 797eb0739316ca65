import type { JSX } from 'preact';
import { DIRECT } from '../../../../../domain/units.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { put } from '../../lib/api.js';
import { useFunds } from '../../lib/catalog.js';
import { t, word } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { DIVIDEND_METHODS } from '../../lib/words.js';
import { Card } from '../../parts/layout.js';
import { fundColumn } from '../../parts/links.js';
import { Problem } from '../../parts/states.js';
import { distributorColumn, Table } from '../../parts/table.js';
import { partsOf } from './holdings.js';

interface Props {
  readonly customerId: string;
  readonly holdings: readonly HoldingView[];
  readonly onChange: () => void;
}

export function DividendMethods({ customerId, holdings, onChange }: Props): JSX.Element | null {
  const { may } = useSession();
  const choosing = useAction((choice: object) =>
    put(`customers/${customerId}/dividend-method`, choice).finally(onChange),
  );
  // A fund that accrues income pays no dividends.
  const accruing = (useFunds().value ?? []).flatMap((fund) => (fund.income_from ? fund.product_id : []));
  const parts = partsOf(holdings).filter(({ product_id }) => !accruing.includes(product_id));
  if (parts.length === 0) return null;
  const change = ({
    product_id,
    distributor_id,
    dividend_method,
  }: (typeof parts)[number]): JSX.Element | false => {
    const method = dividend_method === 'cash' ? 'reinvest' : 'cash';
    return (
      (distributor_id === DIRECT || may('editCustomers')) && (
        <button
          type="button"
          class="quiet"
          onClick={() => choosing.run({ product_id, distributor_id, method })}
        >
          {method === 'cash' ? t('Take cash', '改为现金分红') : t('Reinvest them', '改为红利再投资')}
        </button>
      )
    );
  };
  return (
    <Card
      title={t('Dividend methods', '分红方式')}
      lead={t(
        'A change applies to the dividends that go ex after today.',
        '修改对除息日在今天之后的分红生效。',
      )}
    >
      <Problem error={choosing.error} />
      <Table
        name="methods"
        rows={parts}
        columns={[
          fundColumn(),
          distributorColumn(),
          [t('Method', '分红方式'), (it) => word(DIVIDEND_METHODS, it.dividend_method)],
          may('chooseDividends') && ['', change, 'figure'],
        ]}
      />
    </Card>
  );
}
