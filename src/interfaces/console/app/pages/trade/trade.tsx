import type { JSX } from 'preact';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import type { Page as Listing } from '../../../../../domain/paging.js';
import type { HoldingView } from '../../../../../domain/views/holdings.js';
import type { CustomerView } from '../../../../../domain/kinds/customer/kind.js';
import { useDistributors, useFunds } from '../../lib/catalog.js';
import { instant } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { useGet } from '../../lib/requests.js';
import { href, type Place } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { TRADE_TYPES } from '../../lib/words.js';
import { Card, Page } from '../../parts/layout.js';
import { CustomerLink } from '../../parts/links.js';
import { focus } from '../../parts/question.js';
import { Loaded, Notice } from '../../parts/states.js';
import { Unsettled } from '../../parts/unsettled.js';
import { CustomerChooser } from '../account/accounts.js';
import { fundsOf } from '../group/groups.js';
import { Headline } from '../group/sheet.js';
import { TradeForm } from './form.js';
import { useSubmission, type Submission } from './submission.js';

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

function Trading({ customerId, query }: { customerId: string; query: Place['query'] }): JSX.Element {
  const path = `customers/${encodeURIComponent(customerId)}`;
  const customer = useGet<CustomerView>(path);
  const holdings = useGet<Listing<HoldingView>>(`${path}/holdings?limit=1000`);
  const funds = useFunds();
  const distributors = useDistributors();
  const submission = useSubmission(customerId, holdings.reload);
  const { result, unsettled } = submission;
  const lead = customer.value && (
    <>
      {customer.value.name} · <CustomerLink id={customerId} /> ·{' '}
      {customer.value.risk_level ?? t('Not assessed', '未测评')}
    </>
  );
  return (
    <Page title={t('New trade', '办理交易')} lead={lead}>
      {result && <Receipt result={result} onAgain={submission.clear} />}
      {unsettled && <UnsettledTrade submission={submission} />}
      {!result && !unsettled && (
        <Loaded from={holdings}>
          {({ items }) => (
            <Loaded from={funds}>
              {(allFunds) => (
                <Loaded from={distributors}>
                  {(allDistributors) => (
                    <TradeForm
                      customerId={customerId}
                      start={query}
                      holdings={items}
                      funds={allFunds}
                      distributors={allDistributors}
                      submission={submission}
                    />
                  )}
                </Loaded>
              )}
            </Loaded>
          )}
        </Loaded>
      )}
    </Page>
  );
}

function Receipt({ result, onAgain }: { result: GroupResult; onAgain: () => void }): JSX.Element {
  const { may } = useSession();
  const { status, trade_date, cancel_until = '' } = result;
  const titles: Partial<Record<typeof status, string>> = {
    completed: t('Trade completed', '交易成功'),
    pending: t('Order placed', '下单成功'),
  };
  return (
    <Card
      title={titles[status] ?? t('The order has ended', '该申请已结束')}
      lead={`${word(TRADE_TYPES, result.trade_type)} ${fundsOf(result)}`}
    >
      {status === 'completed' && (
        <Headline
          figures={result}
          label={result.in_qty ? t('Credited', '确认份额') : t('Paid out', '到账金额')}
        />
      )}
      {status === 'pending' && (
        <Notice tone="info">
          {t(
            `It is priced at the NAVs of ${trade_date}, and can be cancelled until ${instant(cancel_until)}.`,
            `将按 ${trade_date} 的净值确认，${instant(cancel_until)} 前可撤单。`,
          )}
        </Notice>
      )}
      <div class="actions">
        <a class="button" ref={focus} href={href(`trades/${result.group_id}`)}>
          {may('audit') ? t('See the audit sheet', '查看审计明细') : t('See the details', '查看详情')}
        </a>
        <button type="button" class="quiet" onClick={onAgain}>
          {t('Another trade', '继续交易')}
        </button>
      </div>
    </Card>
  );
}

function UnsettledTrade({ submission }: { submission: Submission }): JSX.Element {
  const { trade_type = '', qty, amount, ...funds } = submission.unsettled?.body ?? {};
  return (
    <Unsettled
      title={t('This trade may or may not have gone through', '这笔交易的结果尚不明确')}
      lead={`${word(TRADE_TYPES, trade_type)} ${fundsOf(funds)} · ${qty ?? amount}`}
      request={submission}
    />
  );
}
