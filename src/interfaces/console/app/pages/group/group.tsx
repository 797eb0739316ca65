import type { JSX } from 'preact';
import type { AnyResult } from '../../../../../domain/kinds/results.js';
import type { GroupResult } from '../../../../../domain/kinds/trade/result.js';
import { DIRECT } from '../../../../../domain/units.js';
import type { Replay } from '../../../../../features/audit/schemas.js';
import { post } from '../../lib/api.js';
import { askedFor, figure, instant } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { distributorLabel } from '../../lib/names.js';
import { useGet } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { ERRORS, MOVEMENTS, ON_LARGE_REDEMPTION } from '../../lib/words.js';
import { AskFirst } from '../../parts/ask-first.js';
import { Input } from '../../parts/forms.js';
import { Facts, Page, StatusBadge } from '../../parts/layout.js';
import { CustomerLink, FundLink, GroupLink } from '../../parts/links.js';
import { Loaded, Notice } from '../../parts/states.js';
import { Findings } from './audit.js';
import { MovementFacts } from './movement.js';
import { Headline, SheetCard } from './sheet.js';
import { Timeline } from './timeline.js';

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
  const replay = useGet<Replay>(may('audit') ? `groups/${id}/replay` : undefined, { long: true });
  const reload = (): void => (group.reload(), replay.reload());
  const result = group.value;
  return (
    <Page
      title={result ? word(TITLES, result.kind ?? result.trade_type) : t('Trade', '交易')}
      lead={
        <>
          <span class="id">{id}</span> {result && <StatusBadge status={result.status} />}
        </>
      }
      actions={result && !result.kind && <Undo result={result} onTried={reload} />}
    >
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
        <Loaded from={replay}>{(it) => <Findings replay={it} onRepaired={replay.reload} />}</Loaded>
      )}
      <div class={may('audit') ? 'columns proof' : undefined}>
        {result && <SheetCard groupId={id} version={result.status} />}
        {replay.value && <Timeline events={replay.value.events} />}
      </div>
    </Page>
  );
}

/** Cancels an order, or reverses a trade, for whoever may. */
function Undo({ result, onTried }: { result: GroupResult; onTried: () => void }): JSX.Element | null {
  const { may } = useSession();
  const { group_id, status, customer_id, distributor_id } = result;
  if (status === 'pending' && may(distributor_id === DIRECT ? 'order' : 'tradeNow')) {
    return (
      <AskFirst
        label={t('Cancel the order', '撤单')}
        text={t(
          `Cancel this order of ${customer_id}? It cannot be brought back, and a new one may get a later day.`,
          `确定撤销客户 ${customer_id} 的这笔申请吗？撤单后不能恢复，重新申请可能按更晚的交易日办理。`,
        )}
        yes={t('Cancel it', '确认撤单')}
        work={() => post(`groups/${group_id}/cancel`)}
        onTried={onTried}
      />
    );
  }
  if (status !== 'completed' || !may('operate')) return null;
  return (
    <AskFirst
      label={t('Reverse', '冲正')}
      text={t(
        'Reverse this trade? Its shares, cash and fees are undone, dated today. A reversal cannot itself be undone.',
        '确定冲正这笔交易吗？其份额、资金和费用将于今日全部冲回，冲正后不能撤销。',
      )}
      yes={t('Reverse the trade', '确认冲正')}
      work={(reason) => post(`groups/${group_id}/reverse`, reason)}
      onTried={onTried}
    >
      <Input label={t('Reason', '原因')} name="reason" required />
    </AskFirst>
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
      {result.status === 'completed' && <Headline figures={result} />}
      <Facts
        of={[
          [t('Customer', '客户'), <CustomerLink id={result.customer_id} />],
          [t('Distributor', '销售商'), distributorLabel(result.distributor_id)],
          [t('Fund', '基金'), fund(result.product_id)],
          [t('Out of', '转出基金'), fund(result.from_product_id)],
          [t('Into', '转入基金'), fund(result.to_product_id)],
          [t('Asked for', '申请'), askedFor(result.requested_qty, result.amount)],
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
          [
            t('Can be cancelled until', '撤单截止'),
            pending && result.cancel_until && instant(result.cancel_until),
          ],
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
