import type { JSX } from 'preact';
import { useCustomer } from '../../lib/customers.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { distributorLabel, fundLabel } from '../../lib/names.js';
import { TRANSFER_REASONS } from '../../lib/words.js';
import type { Values } from '../../parts/forms.js';
import { Facts } from '../../parts/layout.js';
import { focus } from '../../parts/question.js';
import { Loaded } from '../../parts/states.js';

/** The very request that will be sent, with the names behind its ids. */
export function TransferCheck({ transfer, onYes }: { transfer: Values; onYes: () => void }): JSX.Element {
  const { product_id = '', reason = '', distributor_id = '', to_distributor_id = distributor_id } = transfer;
  const receiver = useCustomer(transfer.to_customer_id ?? transfer.from_customer_id);
  const fund = fundLabel(product_id);
  const title = t('Check this before the shares move', '请核对后再过户');
  return (
    <section class="part" aria-label={title}>
      <h2 ref={focus} tabIndex={-1}>
        {title}
      </h2>
      <Loaded from={receiver}>
        {({ customer_id, name }) => (
          <>
            <Facts
              of={[
                [t('Fund', '基金'), fund],
                [t('Shares', '份额'), figure(transfer.qty)],
                [t('To', '转入方'), `${name} · ${customer_id}`],
                [
                  t('Distributor', '销售商'),
                  [distributor_id, to_distributor_id].map(distributorLabel).join(' → '),
                ],
                [t('Reason', '过户原因'), word(TRANSFER_REASONS, reason)],
                [t('Out of the freeze', '扣划的冻结'), transfer.freeze_id],
              ]}
            />
            <div class="actions">
              <button type="button" onClick={onYes}>
                {t('Move the shares', '确认过户')}
              </button>
            </div>
          </>
        )}
      </Loaded>
    </section>
  );
}
