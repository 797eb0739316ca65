import type { JSX } from 'preact';
import type { StoppedAccount } from '../../../../stores/tables/queries/items.js';
import { t } from '../lib/language.js';
import { Notice } from './states.js';

export function StoppedAccounts({ accounts }: { accounts: readonly StoppedAccount[] }): JSX.Element {
  return (
    <>
      {accounts.map(({ customer_id, message }) => (
        <Notice tone="warn">
          {t(
            `The account of ${customer_id} is damaged, so this run may have left it out.`,
            `客户 ${customer_id} 的账户记录已损坏，本次处理可能未包含该账户。`,
          )}{' '}
          {message}
        </Notice>
      ))}
    </>
  );
}
