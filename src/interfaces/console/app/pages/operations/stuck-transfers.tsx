import type { JSX } from 'preact';
import type { StuckTransfer } from '../../../../../stores/tables/queries/items.js';
import { figure, instant } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { Card } from '../../parts/layout.js';
import { CustomerLink, fundColumn, GroupLink } from '../../parts/links.js';
import { Table, withNote } from '../../parts/table.js';

export function StuckTransfers({ transfers }: { transfers: readonly StuckTransfer[] }): JSX.Element | null {
  if (transfers.length === 0) return null;
  return (
    <Card
      title={t('Stuck transfers', '滞留的过户')}
      lead={t(
        "Their shares have left, and are not known to have arrived. The server and each run try to finish them. If one stays, verify the ledger: the receiver's account may be damaged.",
        '份额已转出，尚未确认到账。服务器和每次执行确认都会自动续办；若一直滞留，转入方账户可能已损坏，请在“系统运维”页核验账本。',
      )}
    >
      <Table
        rows={transfers}
        columns={[
          [
            t('Transfer', '过户编号'),
            (it) => withNote(<GroupLink id={it.group_id} />, it.client_request_id, 'id'),
          ],
          [t('From', '转出方'), (it) => <CustomerLink id={it.from_customer_id} />],
          [t('To', '转入方'), (it) => <CustomerLink id={it.to_customer_id} />],
          fundColumn(),
          [t('Shares', '份额'), (it) => figure(it.qty), 'figure'],
          [t('Since', '转出时间'), (it) => instant(it.debited_at)],
        ]}
      />
    </Card>
  );
}
