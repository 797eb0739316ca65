import type { JSX } from 'preact';
import type { AnyResult } from '../../../../../domain/kinds/results.js';
import { tradeIn } from '../../../../../domain/kinds/trade/group.js';
import type { Replay } from '../../../../../features/audit/schemas.js';
import { NONE } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { href } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { Card } from '../../parts/layout.js';
import { Empty, Notice } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';
import { RepairOutcome, useRepair } from '../operations/repair.js';
import { IncomeDays } from './income-days.js';
import { MovementSheet } from './movement.js';
import { Sheet } from './sheet.js';
import { Timeline } from './timeline.js';

export function Audit({ replay, onRepaired }: { replay: Replay; onRepaired: () => void }): JSX.Element {
  const { recorded, events } = replay;
  const recomputed: AnyResult | null = replay.recomputed;
  return (
    <>
      <Verdict replay={replay} onRepaired={onRepaired} />
      {replay.later_corrections.map(({ product_id, nav_date, priced_nav, corrected_nav }) => (
        <Notice tone="warn">
          {t(
            `The NAV of ${product_id} for ${nav_date} has since been corrected from ${priced_nav} to ${corrected_nav}. It keeps its terms.`,
            `${product_id} 在 ${nav_date} 的净值已由 ${priced_nav} 更正为 ${corrected_nav}，本记录仍按原净值记录。`,
          )}
        </Notice>
      ))}
      <div class="columns">
        <Card
          title={t('Events', '事件时间线')}
          lead={t(
            'As the log holds them, each chained to the one before.',
            '日志中的原始记录，逐条哈希相连。',
          )}
        >
          <Timeline events={events} />
        </Card>
        <Card
          title={t('Worked sheet', '复算明细')}
          lead={t('Decided again from the history before it.', '依据此前的历史重新计算。')}
        >
          {recomputed?.kind ? (
            <MovementSheet result={recomputed} recorded={recorded} />
          ) : recomputed?.status === 'completed' || recomputed?.status === 'reversed' ? (
            <Sheet figures={recomputed} recorded={recorded} rates={tradeIn(events)?.completed?.data} />
          ) : (
            <Empty>
              {recomputed
                ? t('Nothing was priced, and no shares moved.', '尚未定价，份额没有变动。')
                : t('The rules refuse what was recorded.', '按规则复算时，该记录被拒绝。')}
            </Empty>
          )}
        </Card>
      </div>
      {replay.income && <IncomeDays working={replay.income} />}
    </>
  );
}

function Verdict({ replay, onRepaired }: { replay: Replay; onRepaired: () => void }): JSX.Element {
  const { ok, group_id, differences, events } = replay;
  const mayOperate = useSession().may('operate');
  const repair = useRepair(onRepaired);
  const unscreened = events.findLast(({ type }) => type.startsWith('Risk'))?.type === 'RiskCheckFailed';
  const button = mayOperate && (
    <button type="button" aria-busy={repair.busy} onClick={() => repair.run(group_id)}>
      {t('Repair', '修复')}
    </button>
  );
  return (
    <>
      <RepairOutcome repair={repair} />
      {ok ? (
        <Notice tone="good">
          <strong>{t('Proved.', '核验通过。')}</strong>{' '}
          {t('The events, the recomputed figures and the tables agree.', '事件、复算结果与数据表完全一致。')}{' '}
          {mayOperate && (
            <a href={href('operations')}>{t('Rebuild the tables from the events', '从事件重建数据表')}</a>
          )}
        </Notice>
      ) : (
        <Card title={t('Differences found', '发现差异')} actions={button}>
          <Table
            rows={differences}
            columns={[
              [t('Field', '字段'), (it) => <span class="id">{it.field}</span>],
              [t('Recorded', '记录值'), (it) => <span class="wrong">{it.recorded ?? NONE}</span>, 'text'],
              [t('Should be', '应为'), (it) => it.expected ?? NONE, 'text'],
              [t('What is wrong', '说明'), (it) => withNote(it.message, it.mend, 'id'), 'text'],
            ]}
          />
        </Card>
      )}
      {ok && unscreened && (
        <Card
          title={t('The risk check failed, and has not been run again', '风控检查出错，尚未重新执行')}
          actions={button}
        />
      )}
    </>
  );
}
