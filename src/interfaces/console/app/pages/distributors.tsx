import type { JSX } from 'preact';
import type { Distributor } from '../../../../domain/catalog/events.js';
import { DIRECT } from '../../../../domain/units.js';
import { t } from '../lib/language.js';
import { distributorLabel } from '../lib/names.js';
import { href } from '../lib/router.js';
import { CsvButton } from '../parts/download.js';
import { Badge, Card, Page } from '../parts/layout.js';
import { IdLink, ImportLink } from '../parts/links.js';
import { PagedTable } from '../parts/table.js';

export function DistributorsPage(): JSX.Element {
  return (
    <Page
      title={t('Distributors', '销售商')}
      lead={t(
        'Shares are held, and sold, where they were bought. To add or change a distributor, import a file of them.',
        '份额在哪里买入，就在哪里持有和赎回。如需新增或修改销售商，请导入销售商文件。',
      )}
      actions={<ImportLink kind="distributors" label={t('Import distributors', '导入销售商')} />}
    >
      <Card title={t('By id', '按代码排序')} actions={<CsvButton path="distributors" name="distributors" />}>
        <PagedTable<Distributor>
          path="distributors"
          empty={t('There are no more distributors.', '没有更多销售商。')}
          columns={[
            [
              t('Distributor', '销售商代码'),
              ({ distributor_id }) => <IdLink id={distributor_id} to={href('trades', { distributor_id })} />,
            ],
            [
              t('Name', '名称'),
              (it) => (it.distributor_id === DIRECT ? distributorLabel(DIRECT) : it.name),
              'text',
            ],
            [
              t('Status', '状态'),
              (it) =>
                it.active ? (
                  <Badge tone="good">{t('Active', '正常')}</Badge>
                ) : (
                  <Badge tone="warn">{t('No new trades', '暂停交易')}</Badge>
                ),
            ],
            [
              t('Suitability is checked by', '适当性校验方'),
              (it) => (it.assesses_customers ? t('The distributor', '销售商') : t('The ledger', '本账本')),
            ],
            [t('Exchange version', '数据交换版本'), (it) => it.exchange_version, 'figure'],
          ]}
        />
      </Card>
    </Page>
  );
}
