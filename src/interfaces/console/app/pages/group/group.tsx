import type { JSX } from 'preact';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import type { Replay } from '../../../../../features/audit/schemas.js';
import { post } from '../../lib/api.js';
import { figure, instant, yuan } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useAction, useGet } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { ERRORS } from '../../lib/words.js';
import { Card, Facts, Page, StatusBadge } from '../../parts/layout.js';
import { CustomerLink, FundLink } from '../../parts/links.js';
import { Loaded, Notice, Problem } from '../../parts/states.js';
import { Audit } from './audit.js';
import { Sheet } from './sheet.js';

const TITLES: Vocabulary = {
  convert: ['Conversion', '基金转换'],
  subscribe: ['Subscription', '基金申购'],
  redeem: ['Redemption', '基金赎回'],
};

export function GroupPage({ id }: { id: string }): JSX.Element {
  const { may } = useSession();
  const group = useGet<GroupResult>(`groups/${id}`);
  // Asked on its own: a damaged group has no result, and is just what an auditor needs to see.
  const replay = useGet<Replay>(may('audit') ? `groups/${id}/replay` : undefined);
  const cancelling = useAction(() =>
    post(`groups/${id}/cancel`).finally(() => (group.reload(), replay.reload())),
  );
  const result = group.value;
  return (
    <Page
      title={result ? word(TITLES, result.trade_type) : t('Trade', '交易')}
      lead={
        <>
          <span class="id">{id}</span> {result && <StatusBadge status={result.status} />}
        </>
      }
      actions={
        result?.status === 'pending' &&
        may('order') && (
          <button type="button" class="quiet" aria-busy={cancelling.busy} onClick={() => cancelling.run()}>
            {t('Cancel the order', '撤单')}
          </button>
        )
      }
    >
      <Problem error={cancelling.error} />
      <Loaded from={group}>{(it) => <Particulars result={it} />}</Loaded>
      {may('audit') && !(group.error && replay.error) && (
        <Loaded from={replay}>{(it) => <Audit replay={it} onRepaired={replay.reload} />}</Loaded>
      )}
      {(!may('audit') || replay.error) && result?.status === 'completed' && (
        <Card title={t('Worked sheet', '计算明细')}>
          <Sheet figures={result} />
        </Card>
      )}
    </Page>
  );
}

function Particulars({ result }: { result: GroupResult }): JSX.Element {
  const fund = (id: string | undefined): JSX.Element | undefined =>
    id === undefined ? id : <FundLink id={id} />;
  const pending = result.status === 'pending';
  return (
    <div class="card">
      {result.error_code && (
        <Notice tone="bad">
          <strong>{word(ERRORS, result.error_code)}</strong>
          <p>{result.message}</p>
        </Notice>
      )}
      {result.status === 'blocked' && <Notice tone="bad">{word(ERRORS, 'SUITABILITY_BLOCKED')}</Notice>}
      <Facts
        of={[
          [t('Customer', '客户'), <CustomerLink id={result.customer_id} />],
          [t('Fund', '基金'), fund(result.product_id)],
          [t('Out of', '转出基金'), fund(result.from_product_id)],
          [t('Into', '转入基金'), fund(result.to_product_id)],
          [
            t('Asked for', '申请'),
            result.amount ? yuan(result.amount) : `${figure(result.requested_qty)} ${t('shares', '份')}`,
          ],
          [t('Trade date', '交易日'), result.trade_date],
          [t('Confirmation day', '确认日'), result.confirmed_at ?? (pending && result.confirm_date)],
          [t('Can be cancelled until', '撤单截止'), pending && instant(result.cancel_until ?? '')],
        ]}
      />
    </div>
  );
}
