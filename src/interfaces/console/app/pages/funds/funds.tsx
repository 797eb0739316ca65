import type { JSX } from 'preact';
import type { ProductView } from '../../../../../ledger/products.js';
import { useFunds } from '../../lib/catalog.js';
import { findFunds } from '../../lib/find-funds.js';
import { t, word } from '../../lib/language.js';
import { setQuery, type Place } from '../../lib/router.js';
import { PRODUCT_TYPES } from '../../lib/words.js';
import { Input } from '../../parts/forms.js';
import { Badge, Page } from '../../parts/layout.js';
import { FundLink } from '../../parts/links.js';
import { Loaded } from '../../parts/states.js';
import { navColumn, Table } from '../../parts/table.js';

export function FundsPage({ query: { search = '' } }: { query: Place['query'] }): JSX.Element {
  const funds = useFunds();
  return (
    <Page title={t('Funds', '基金产品')}>
      <div class="card">
        <div class="inline">
          <Input
            label={t('Search by name, code or company', '按名称、代码或公司搜索')}
            value={search}
            onChange={(text) => setQuery({ search: text }, { replace: true })}
          />
        </div>
        <Loaded from={funds}>{(all) => <FundList funds={findFunds(all, search)} />}</Loaded>
      </div>
    </Page>
  );
}

function FundList({ funds }: { funds: ProductView[] }): JSX.Element {
  return (
    <Table
      name="funds"
      rows={funds}
      empty={t('No fund was found.', '没有找到基金。')}
      columns={[
        [t('Fund', '基金'), (it) => <FundLink id={it.product_id} name={it.name} />, 'text'],
        [t('Company', '基金公司'), (it) => it.fund_company, 'text'],
        [t('Type', '类型'), (it) => word(PRODUCT_TYPES, it.product_type)],
        [t('Risk', '风险等级'), (it) => it.risk_level],
        navColumn(),
        [t('Dealing', '申赎状态'), (it) => <Openness fund={it} />],
      ]}
    />
  );
}

export function Openness({ fund: { can_subscribe, can_redeem } }: { fund: ProductView }): JSX.Element {
  if (can_subscribe && can_redeem) return <Badge tone="good">{t('Open', '开放')}</Badge>;
  if (can_subscribe) return <Badge tone="warn">{t('No redemptions', '暂停赎回')}</Badge>;
  return can_redeem ? (
    <Badge tone="warn">{t('No subscriptions', '暂停申购')}</Badge>
  ) : (
    <Badge tone="bad">{t('Closed', '暂停申赎')}</Badge>
  );
}
