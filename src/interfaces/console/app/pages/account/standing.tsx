import type { JSX } from 'preact';
import type { CustomerView } from '../../../../../domain/kinds/customer/kind.js';
import type { CustomerItem } from '../../../../../stores/tables/queries/items.js';
import { today } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { ACCOUNT_STATUSES } from '../../lib/words.js';
import { Badge } from '../../parts/layout.js';

/** What decides whether a customer may deal: the account's status, and the risk assessment. */
export function Standing({ customer }: { customer: CustomerItem & Partial<CustomerView> }): JSX.Element {
  const { risk_level, risk_expires_at, status = 'active' } = customer;
  const expired = risk_expires_at !== null && risk_expires_at < today();
  return (
    <>
      {status !== 'active' && (
        <>
          <Badge tone="bad">{word(ACCOUNT_STATUSES, status)}</Badge>{' '}
        </>
      )}
      {risk_level ? (
        <Badge tone={expired ? 'bad' : 'info'}>
          {risk_level} · {expired ? t('expired', '已过期') : t('until', '有效期至')} {risk_expires_at}
        </Badge>
      ) : (
        <Badge tone="warn">{t('Not assessed', '未测评')}</Badge>
      )}
    </>
  );
}
