import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { FreezeState } from '../../../../../domain/kinds/freeze/events.js';
import type { TransferResult } from '../../../../../domain/kinds/transfer/result.js';
import type { Page as Listing } from '../../../../../domain/paging.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { useDistributors } from '../../lib/catalog.js';
import { customerPath, useCustomer } from '../../lib/customers.js';
import { figure, today } from '../../lib/format.js';
import { useKeyedRequest } from '../../lib/keyed-request.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { lastKnown, useGet } from '../../lib/requests.js';
import { href, type Place } from '../../lib/router.js';
import { TRANSFER_REASONS } from '../../lib/words.js';
import {
  choicesOf,
  distributorChoice,
  Form,
  Input,
  Select,
  type Choice,
  type Values,
} from '../../parts/forms.js';
import { Card, Page } from '../../parts/layout.js';
import { CustomerLink } from '../../parts/links.js';
import { NumberInput } from '../../parts/number-input.js';
import { focus } from '../../parts/question.js';
import { Empty, Loaded, Problem } from '../../parts/states.js';
import { Unsettled } from '../../parts/unsettled.js';
import { CustomerChooser } from '../account/accounts.js';
import { HoldingFields } from '../account/holding-fields.js';
import { TransferCheck } from './transfer-check.js';
import { MovementFacts } from '../group/movement.js';

export function TransferPage({ query: { customer } }: { query: Place['query'] }): JSX.Element {
  if (customer !== undefined) return <Transfer key={customer} customerId={customer} />;
  return (
    <Page
      title={t('Transfer shares', '份额过户')}
      lead={t('Choose whose shares move.', '请选择转出方。')}
      actions={<a href={href('movements', { kind: 'transfer_out' })}>{t('Transfers so far', '过户记录')}</a>}
    >
      <CustomerChooser linkTo={(id) => href('transfers', { customer: id })} />
    </Page>
  );
}

function Transfer({ customerId }: { customerId: string }): JSX.Element {
  const path = customerPath(customerId);
  const name = useCustomer(customerId).value?.name;
  const holdings = useGet<Listing<HoldingView>>(`${path}/holdings?limit=1000`);
  const request = useKeyedRequest<TransferResult>({ kind: 'transfer', customerId }, holdings.reload);
  const { result, unsettled } = request;
  const [asked, setAsked] = useState<Values>();
  const send = (body: Values): void => (setAsked(undefined), request.submit({ path: 'transfers', body }));
  const ask = (values: Values): void => (
    request.reset(),
    setAsked({ ...values, from_customer_id: customerId })
  );
  return (
    <Page
      title={t('Transfer shares', '份额过户')}
      lead={
        <>
          {name} · <CustomerLink id={customerId} />
        </>
      }
    >
      {result && (
        <Card title={t('The shares have moved', '过户完成')}>
          <MovementFacts result={result} />
          <div class="actions">
            <a class="button" ref={focus} href={href(`trades/${result.group_id}`)}>
              {t('See the audit sheet', '查看审计明细')}
            </a>
            <button type="button" class="quiet" onClick={request.clear}>
              {t('Another transfer', '继续过户')}
            </button>
          </div>
        </Card>
      )}
      <Unsettled request={request} />
      {!result && !unsettled && (
        <Loaded from={lastKnown(holdings)}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty>{t('This account holds no shares.', '该账户没有持仓。')}</Empty>
            ) : (
              <Form class="card" onSubmit={ask} onEdit={() => (request.reset(), setAsked(undefined))}>
                <div class="inline">
                  <HoldingFields holdings={items} />
                  <NumberInput label={t('Shares', '份额')} name="qty" required />
                </div>
                <Destination senderPath={path} />
                <p>
                  {t(
                    'The oldest shares go, with their dates and cost, and no fee. Only another transfer can bring them back.',
                    '按先进先出过户，保留原确认日和成本，不收费用。过户后只能通过再次过户转回。',
                  )}
                </p>
                <Problem error={request.error} />
                {asked ? (
                  <TransferCheck transfer={asked} onYes={() => send(asked)} />
                ) : (
                  <div class="actions">
                    <button aria-busy={request.busy}>{t('Check the transfer', '核对过户')}</button>
                  </div>
                )}
              </Form>
            )
          }
        </Loaded>
      )}
    </Page>
  );
}

function Destination({ senderPath }: { senderPath: string }): JSX.Element {
  const [reason, setReason] = useState('inheritance');
  const distributors = useDistributors().value ?? [];
  const freezes = useGet<Listing<FreezeState>>(
    reason === 'court' ? `${senderPath}/freezes?limit=1000` : undefined,
  );
  const inForce = (freezes.value?.items ?? []).filter(
    ({ released_at, ends_on, qty }) =>
      released_at === null && !(ends_on && ends_on < today()) && qty !== '0.00',
  );
  return (
    <div class="inline hinted">
      <Select
        label={t('Reason', '过户原因')}
        name="reason"
        choices={choicesOf(TRANSFER_REASONS)}
        value={reason}
        onChange={setReason}
      />
      {reason !== 'custody' && <Receiver />}
      <Select
        label={t('To distributor', '转入销售商')}
        name="to_distributor_id"
        required={reason === 'custody'}
        choices={[
          ['', t('The same', '不变')],
          ...distributors.filter(({ active }) => active).map(distributorChoice),
        ]}
      />
      {reason === 'court' && (
        <Select
          label={t('Out of the freeze', '扣划的冻结')}
          name="freeze_id"
          choices={[
            ['', t('None: free shares', '无（扣划可用份额）')],
            ...inForce.map((it): Choice => [
              it.freeze_id,
              `${fundLabel(it.product_id)} · ${figure(it.qty)} · ${it.reason}`,
            ]),
          ]}
        />
      )}
    </div>
  );
}

/** It shows the name behind the id, since a slip would give the shares to a stranger. */
function Receiver(): JSX.Element {
  const [id, setId] = useState('');
  const receiver = useCustomer(/\w/.test(id) ? id.trim() : undefined);
  return (
    <Input
      label={t('To customer id', '转入方客户编号')}
      name="to_customer_id"
      required
      value={id}
      onChange={setId}
      hint={receiver.value?.name}
    />
  );
}
