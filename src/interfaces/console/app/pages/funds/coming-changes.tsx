import type { JSX } from 'preact';
import type { ComingChange, ProductView } from '../../../../../ledger/products.js';
import { NONE } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { useLoad } from '../../lib/requests.js';
import { wholeList } from '../../lib/whole-list.js';
import { Card, Facts, type Fact } from '../../parts/layout.js';
import { Problem } from '../../parts/states.js';
import { Fees } from './fees.js';
import { termFacts } from './terms.js';

/** A card for each day on which the fund's terms or fees will change. */
export function ComingChanges({ fund }: { fund: ProductView }): JSX.Element {
  const path = `products/${fund.product_id}/changes`;
  const { value = [], error, reload } = useLoad(path, (signal) => wholeList<ComingChange>(path, signal));
  const stateAfter = (count: number): ProductView =>
    value.slice(0, count).reduce((state, { changes }) => ({ ...state, ...changes }), fund);
  return (
    <>
      <Problem error={error} retry={reload} />
      {value.map(({ effective_from: day, changes }, index) => {
        const facts = changedFacts(stateAfter(index), stateAfter(index + 1));
        return (
          <Card
            key={day}
            title={t(`From ${day}`, `${day} 起的变更`)}
            lead={t('Whatever is not shown here stays as it is.', '未列出的要素和费率保持不变。')}
          >
            {facts.length > 0 && <Facts of={facts} />}
            <Fees fund={changes} />
          </Card>
        );
      })}
    </>
  );
}

function changedFacts(before: ProductView, after: ProductView): Fact[] {
  const earlier = factsOf(before);
  return factsOf(after).flatMap(([label, value], index): Fact[] => {
    const [from, to] = [earlier[index]?.[1] || NONE, value || NONE];
    return from === to
      ? []
      : [
          [
            label,
            <>
              {from} → <strong>{to}</strong>
            </>,
          ],
        ];
  });
}

function factsOf(fund: ProductView): Fact[] {
  const openness = (isOpen: boolean): string => (isOpen ? t('Open', '开放') : t('Closed', '暂停'));
  return [
    [t('Name', '名称'), fund.name],
    [t('Subscriptions', '申购'), openness(fund.can_subscribe)],
    [t('Redemptions', '赎回'), openness(fund.can_redeem)],
    ...termFacts(fund),
  ];
}
