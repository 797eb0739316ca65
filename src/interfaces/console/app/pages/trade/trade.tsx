import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import type { Page as Listing } from '../../../../../domain/paging.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import { useDistributors, useFunds } from '../../lib/catalog.js';
import { customerPath, useCustomer } from '../../lib/customers.js';
import { useKeyedRequest } from '../../lib/keyed-request.js';
import { t } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { href, setQuery, withQuery, type Place } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { Page } from '../../parts/layout.js';
import { CustomerLink } from '../../parts/links.js';
import { Loaded } from '../../parts/states.js';
import { Unsettled } from '../../parts/unsettled.js';
import { CustomerChooser } from '../account/accounts.js';
import { Standing } from '../account/standing.js';
import { TradeForm } from './form.js';
import { Receipt } from './receipt.js';

export function TradePage({ query }: { query: Place['query'] }): JSX.Element {
  const { customer_id, may } = useSession();
  const customerId = may('tradeNow') ? query.customer : (customer_id ?? undefined);
  if (customerId !== undefined) return <Trading key={customerId} customerId={customerId} query={query} />;
  return (
    <Page title={t('New trade', '办理交易')}>
      <CustomerChooser linkTo={(customer) => href('trade', { customer })} />
    </Page>
  );
}

/** The receipt takes the form's place in the history, so Back never leads to a form that has been sent. */
function Trading({ customerId, query }: { customerId: string; query: Place['query'] }): JSX.Element {
  const customer = useCustomer(customerId).value;
  const [answer, setAnswer] = useState<GroupResult>();
  const made = (result: GroupResult): void => {
    setAnswer(result);
    setQuery({ customer: customerId, receipt: result.group_id }, { replace: true });
  };
  const lead = customer && (
    <>
      {customer.name} · <CustomerLink id={customerId} /> <Standing customer={customer} />
    </>
  );
  return (
    <Page title={t('New trade', '办理交易')} lead={lead}>
      {query.receipt === undefined ? (
        <NewTrade key={withQuery('', query)} customerId={customerId} onMade={made} />
      ) : (
        <StoredReceipt groupId={query.receipt} answer={answer} />
      )}
    </Page>
  );
}

/** The answer to the trade is shown as it came, since the connection may not last for another request. */
function StoredReceipt({ groupId, answer }: { groupId: string; answer?: GroupResult }): JSX.Element {
  const isAtHand = answer?.group_id === groupId;
  const stored = useGet<GroupResult>(isAtHand ? undefined : `groups/${encodeURIComponent(groupId)}`);
  return isAtHand ? (
    <Receipt result={answer} />
  ) : (
    <Loaded from={stored}>{(it) => <Receipt result={it} />}</Loaded>
  );
}

function NewTrade(props: { customerId: string; onMade: (result: GroupResult) => void }): JSX.Element {
  const { customerId, onMade } = props;
  const holdings = useGet<Listing<HoldingView>>(`${customerPath(customerId)}/holdings?limit=1000`);
  const [funds, distributors] = [useFunds(), useDistributors()];
  const submission = useKeyedRequest<GroupResult>({ kind: 'trade', customerId }, (result) =>
    result ? onMade(result) : holdings.reload(),
  );
  const missing = [holdings, funds, distributors].find(({ latest }) => latest === undefined);
  return (
    <>
      <Unsettled request={submission} />
      <div class="answer" hidden={submission.unsettled !== undefined}>
        {missing ? (
          <Loaded<unknown> from={missing}>{() => null}</Loaded>
        ) : (
          <TradeForm
            customerId={customerId}
            holdings={holdings.latest?.items ?? []}
            reloadHoldings={holdings.reload}
            funds={funds.latest ?? []}
            distributors={distributors.latest ?? []}
            submission={submission}
          />
        )}
      </div>
    </>
  );
}
