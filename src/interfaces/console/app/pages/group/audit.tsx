import type { JSX } from 'preact';
import type { Replay } from '../../../../../features/audit/schemas.js';
import { NONE } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { href } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { Card } from '../../parts/layout.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';
import { RepairOutcome, useRepair } from '../operations/repair.js';

export function Findings({ replay, onRepaired }: { replay: Replay; onRepaired: () => void }): JSX.Element {
  return (
    <>
      <Verdict replay={replay} onRepaired={onRepaired} />
      {replay.later_corrections.map(({ product_id, nav_date, priced_nav, corrected_nav }) => (
        <Notice tone="warn">
          {t(
            `The NAV of ${fundLabel(product_id)} for ${nav_date} has since been corrected from ${priced_nav} to ${corrected_nav}. It keeps its terms.`,
            `${fundLabel(product_id)} 在 ${nav_date} 的净值已由 ${priced_nav} 更正为 ${corrected_nav}，本记录仍按原净值记录。`,
          )}
        </Notice>
      ))}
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
              [t('What is wrong', '说明'), (it) => withNote(it.message, it.mend), 'text'],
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
