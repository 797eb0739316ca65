import type { JSX } from 'preact';
import { askedFor } from '../lib/format.js';
import type { KeyedRequest } from '../lib/keyed-request.js';
import { t, word } from '../lib/language.js';
import { distributorLabel, fundLabel } from '../lib/names.js';
import { href } from '../lib/router.js';
import { isAttended, nameOf, useUnsettled, type UnsettledRequest } from '../lib/unsettled.js';
import { TRADE_TYPES } from '../lib/words.js';
import type { Values } from './forms.js';
import { Card } from './layout.js';
import { focus } from './question.js';
import { Notice, Problem } from './states.js';

/** A request that was sent and whose outcome is not known, on the page that sent it. */
export function Unsettled({ request }: { request: KeyedRequest<unknown> }): JSX.Element | null {
  const { unsettled, busy, error, retry, clear } = request;
  if (!unsettled) return null;
  return (
    <Card title={titleOf(unsettled)} lead={<Summary request={unsettled} />}>
      <Problem error={error} />
      <p>
        {t(
          'Sending it again is safe: it keeps its key, so it happens only once.',
          '可以放心重发：请求编号不变，只会办理一次。',
        )}{' '}
        <code>{unsettled.body.client_request_id}</code>
      </p>
      <div class="actions">
        <button type="button" ref={focus} aria-busy={busy} onClick={retry}>
          {t('Send it again', '重新发送')}
        </button>
        <button type="button" class="quiet" disabled={busy} onClick={clear}>
          {t('Leave it: I will check the account', '不再发送，自行核对账户')}
        </button>
      </div>
    </Card>
  );
}

/** The same requests on every other page, each with the way back to its own. */
export function UnsettledElsewhere(): JSX.Element {
  const requests = useUnsettled().all.filter((request) => !isAttended(request));
  return (
    <>
      {requests.map((request) => (
        <Notice key={nameOf(request)} tone="warn">
          <strong>{titleOf(request)}</strong>
          <p>
            <Summary request={request} />
          </p>
          <a href={pageOf(request)}>{t('Find out', '前往核实')}</a>
        </Notice>
      ))}
    </>
  );
}

function titleOf({ kind }: UnsettledRequest): string {
  return {
    trade: t('This trade may or may not have gone through', '这笔交易的结果尚不明确'),
    transfer: t('This transfer is not known to have finished', '这笔过户尚未确认完成'),
    freeze: t('These shares may or may not be frozen', '这笔冻结的结果尚不明确'),
  }[kind];
}

function pageOf({ kind, customerId: customer }: UnsettledRequest): string {
  if (kind === 'freeze') return href(`accounts/${customer}`);
  return href(kind === 'trade' ? 'trade' : 'transfers', { customer });
}

function Summary({ request }: { request: UnsettledRequest }): JSX.Element {
  const { customerId } = request;
  const body = request.body as Partial<Values>;
  const funds = [body.product_id, body.from_product_id, body.to_product_id].flatMap((id) => id ?? []);
  const receiver =
    body.to_customer_id ?? (body.to_distributor_id && distributorLabel(body.to_distributor_id));
  const parts = [
    receiver ? `${customerId} → ${receiver}` : customerId,
    body.trade_type && word(TRADE_TYPES, body.trade_type),
    funds.map(fundLabel).join(' → '),
    askedFor(body.qty, body.amount),
  ];
  return <>{parts.filter(Boolean).join(t(', ', '，'))}</>;
}
