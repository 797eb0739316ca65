import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import type { Page as Listing } from '../../../../../domain/paging.js';
import type { Profile } from '../../../../../domain/risk/profile.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import type { CustomerView } from '../../../../../domain/kinds/customer/kind.js';
import { getTagged } from '../../lib/api.js';
import { t, word } from '../../lib/language.js';
import { useGet, useLoad } from '../../lib/requests.js';
import { href } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { HOLDER_TYPES } from '../../lib/words.js';
import { CsvButton } from '../../parts/download.js';
import { Badge, Card, Page } from '../../parts/layout.js';
import { Loaded } from '../../parts/states.js';
import { PagedTable } from '../../parts/table.js';
import { figureColumns, tradeColumns } from '../group/groups.js';
import { AccountMovements } from '../group/movements.js';
import { CustomerForm } from './customer-form.js';
import { DividendMethods } from './dividend-methods.js';
import { Freezes } from './freezes.js';
import { Holdings, Lots } from './holdings.js';
import { Standing } from './standing.js';
import { StatusForm } from './status-form.js';

export function AccountPage({ id }: { id: string }): JSX.Element {
  const { may } = useSession();
  const customer = useLoad(id, (signal) => getTagged<CustomerView>(`customers/${id}`, signal));
  const holdings = useGet<Listing<HoldingView>>(`customers/${id}/holdings?limit=1000`);
  const [editing, setEditing] = useState(false);
  const [changingStatus, setChangingStatus] = useState(false);
  const status = customer.value?.status;
  const actions = (
    <>
      {may('editCustomers') && (
        <button type="button" class="quiet" aria-expanded={editing} onClick={() => setEditing(!editing)}>
          {t('Edit', '修改资料')}
        </button>
      )}
      <a class="button quiet" href={href('statement', { customer: id })}>
        {t('Statement', '对账单')}
      </a>
      {may(status === 'closed' ? 'operate' : 'freeze') && (
        <button
          type="button"
          class="quiet"
          aria-expanded={changingStatus}
          onClick={() => setChangingStatus(!changingStatus)}
        >
          {t('Account status', '账户状态')}
        </button>
      )}
      {may('operate') && status !== 'closed' && (
        <a class="button" href={href('transfers', { customer: id })}>
          {t('Transfer shares', '份额过户')}
        </a>
      )}
      {may('order') && status === 'active' && (
        <a class="button" href={href('trade', { customer: id })}>
          {t('New trade', '办理交易')}
        </a>
      )}
    </>
  );
  return (
    <Loaded from={customer}>
      {(it) => (
        <Page title={it.name} lead={<Assessment customer={it} />} actions={actions}>
          {editing && (
            <CustomerForm
              key={it.etag}
              customer={it}
              reload={customer.reload}
              onSaved={() => (setEditing(false), customer.reload())}
            />
          )}
          {changingStatus && (
            <StatusForm customer={it} onEnd={() => (setChangingStatus(false), customer.reload())} />
          )}
          <Loaded from={holdings}>{(page) => <Holdings customerId={id} page={page} />}</Loaded>
          <Lots customerId={id} />
          <Trades customerId={id} />
          <AccountMovements customerId={id} />
          <DividendMethods
            customerId={id}
            holdings={holdings.latest?.items ?? []}
            onChange={holdings.reload}
          />
          {may('readFreezes') && (
            <Freezes customerId={id} holdings={holdings.latest?.items ?? []} onChange={holdings.reload} />
          )}
        </Page>
      )}
    </Loaded>
  );
}

function Assessment({ customer }: { customer: CustomerView }): JSX.Element {
  const { customer_id, holder_type } = customer;
  const { may } = useSession();
  const level = useGet<Profile>(may('readAlerts') ? `risk/profiles/${customer_id}` : undefined).value?.level;
  return (
    <>
      <span class="id">{customer_id}</span> <Badge>{word(HOLDER_TYPES, holder_type)}</Badge>{' '}
      <Standing customer={customer} />{' '}
      {level && level !== 'normal' && (
        <a href={href('alerts', { customer_id, status: 'all' })}>
          <Badge tone={level === 'high' ? 'bad' : 'warn'}>
            {level === 'high' ? t('High risk', '高风险') : t('Watched', '关注')}
          </Badge>
        </a>
      )}
    </>
  );
}

function Trades({ customerId }: { customerId: string }): JSX.Element {
  const path = `customers/${customerId}/trades`;
  return (
    <Card title={t('Trades', '交易记录')} actions={<CsvButton path={path} name={`trades-${customerId}`} />}>
      <PagedTable<GroupResult>
        path={path}
        size={10}
        empty={t('No trades yet.', '暂无交易。')}
        columns={[
          ...tradeColumns(),
          ...figureColumns<GroupResult>(
            (it) => it.actual_qty ?? it.requested_qty,
            (it) => it.out_amount ?? it.amount,
          ),
        ]}
      />
    </Card>
  );
}
