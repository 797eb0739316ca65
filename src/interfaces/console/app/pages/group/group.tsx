import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { AnyResult } from '../../../../../domain/kinds/results.js';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import { DIRECT } from '../../../../../domain/units.js';
import type { Replay } from '../../../../../features/audit/schemas.js';
import { post } from '../../lib/api.js';
import { figure, instant, yuan } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useAction, useGet } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { distributorLabel, ERRORS, MOVEMENTS, ON_LARGE_REDEMPTION } from '../../lib/words.js';
import { Input, type Values } from '../../parts/forms.js';
import { Card, Facts, Page, StatusBadge } from '../../parts/layout.js';
import { CustomerLink, FundLink, GroupLink } from '../../parts/links.js';
import { Question } from '../../parts/question.js';
import { Loaded, Notice, Problem } from '../../parts/states.js';
import { Audit } from './audit.js';
import { MovementFacts, MovementSheet } from './movement.js';
import { Sheet } from './sheet.js';

const TITLES: Vocabulary = {
  convert: ['Conversion', '基金转换'],
  subscribe: ['Subscription', '基金申购'],
  redeem: ['Redemption', '基金赎回'],
  ...MOVEMENTS,
};

export function GroupPage({ id }: { id: string }): JSX.Element {
  const { may } = useSession();
  const group = useGet<AnyResult>(`groups/${id}`);
  // Asked on its own: a damaged group has no result, and is just what an auditor needs to see.
  const replay = useGet<Replay>(may('audit') ? `groups/${id}/replay` : undefined);
  const reload = (): void => (group.reload(), replay.reload());
  const cancelling = useAction(() => post(`groups/${id}/cancel`).finally(reload));
  const reversing = useAction((reason: Values) => post(`groups/${id}/reverse`, reason).finally(reload));
  const [asking, setAsking] = useState(false);
  const result = group.value;
  const mayReverse = may('operate') && result?.status === 'completed' && !result.kind;
  return (
    <Page
      title={result ? word(TITLES, result.kind ?? result.trade_type) : t('Trade', '交易')}
      lead={
        <>
          <span class="id">{id}</span> {result && <StatusBadge status={result.status} />}
        </>
      }
      actions={
        mayReverse ? (
          <button type="button" class="quiet" aria-expanded={asking} onClick={() => setAsking(!asking)}>
            {t('Reverse', '冲正')}
          </button>
        ) : (
          result?.status === 'pending' &&
          may(result.distributor_id === DIRECT ? 'order' : 'tradeNow') && (
            <button type="button" class="quiet" aria-busy={cancelling.busy} onClick={() => cancelling.run()}>
              {t('Cancel the order', '撤单')}
            </button>
          )
        )
      }
    >
      <Problem error={cancelling.error} />
      {mayReverse && asking && (
        <Question
          text={t(
            'Reverse this trade? Its shares, cash and fees are undone, dated today. A reversal cannot itself be undone.',
            '确定冲正这笔交易吗？其份额、资金和费用将于今日全部冲回，冲正后不能撤销。',
          )}
          yes={t('Reverse the trade', '确认冲正')}
          action={reversing}
          onNo={() => setAsking(false)}
        >
          <Input label={t('Reason', '原因')} name="reason" required />
        </Question>
      )}
      <Loaded from={group}>
        {(it) =>
          it.kind ? (
            <div class="card">
              <MovementFacts result={it} />
            </div>
          ) : (
            <Particulars result={it} />
          )
        }
      </Loaded>
      {may('audit') && !(group.error && replay.error) && (
        <Loaded from={replay}>{(it) => <Audit replay={it} onRepaired={replay.reload} />}</Loaded>
      )}
      {(!may('audit') || replay.error) &&
        result &&
        (result.kind || result.status === 'completed' || result.status === 'reversed') && (
          <Card title={t('Worked sheet', '计算明细')}>
            {result.kind ? <MovementSheet result={result} /> : <Sheet figures={result} />}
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
      {result.reversed_on && (
        <Notice tone="warn">
          {t(
            `It was reversed on ${result.reversed_on}. Its figures are those that it had before.`,
            `本交易已于 ${result.reversed_on} 冲正，以下为冲正前的数据。`,
          )}
          {result.reversal_reason && <p>{result.reversal_reason}</p>}
        </Notice>
      )}
      <LargeRedemption result={result} />
      <Facts
        of={[
          [t('Customer', '客户'), <CustomerLink id={result.customer_id} />],
          [t('Distributor', '销售商'), distributorLabel(result.distributor_id)],
          [t('Fund', '基金'), fund(result.product_id)],
          [t('Out of', '转出基金'), fund(result.from_product_id)],
          [t('Into', '转入基金'), fund(result.to_product_id)],
          [
            t('Asked for', '申请'),
            result.amount ? yuan(result.amount) : `${figure(result.requested_qty)} ${t('shares', '份')}`,
          ],
          [t('Applied at', '申请时间'), result.applied_at && instant(result.applied_at)],
          [t('Placed at', '受理时间'), result.placed_at && instant(result.placed_at)],
          [t('Trade date', '交易日'), result.trade_date],
          [t('Confirmation day', '确认日'), result.confirmed_at ?? (pending && result.confirm_date)],
          [t('Unlocks on', '解锁日'), result.unlocks_on],
          [
            t('On large redemptions', '遇巨额赎回'),
            pending &&
              result.trade_type === 'redeem' &&
              word(ON_LARGE_REDEMPTION, result.on_large_redemption ?? 'defer'),
          ],
          [t('Can be cancelled until', '撤单截止'), pending && instant(result.cancel_until ?? '')],
        ]}
      />
    </div>
  );
}

/** Where the order came from, and what became of the part that was not confirmed. */
function LargeRedemption({ result }: { result: GroupResult }): JSX.Element {
  const { deferred_from, deferred_to, lapsed_qty } = result;
  const [deferred, lapsed] = [figure(result.deferred_qty), figure(lapsed_qty)];
  return (
    <>
      {deferred_from && (
        <Notice tone="info">
          {t('This is what large redemptions left of the order', '本申请为巨额赎回的顺延部分，原申请为')}{' '}
          <GroupLink id={deferred_from} />
        </Notice>
      )}
      {deferred_to && (
        <Notice tone="warn">
          {t(`${deferred} shares are deferred to the order`, `${deferred} 份因巨额赎回顺延，新申请为`)}{' '}
          <GroupLink id={deferred_to} />
        </Notice>
      )}
      {lapsed_qty && (
        <Notice tone="warn">
          {t(
            `The request for ${lapsed} shares has lapsed, and they stay in the account.`,
            `${lapsed} 份因巨额赎回未获确认，不再顺延，仍保留在账户中。`,
          )}
        </Notice>
      )}
    </>
  );
}
