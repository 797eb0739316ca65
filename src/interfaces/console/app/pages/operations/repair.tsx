import type { JSX } from 'preact';
import type { RepairReport } from '../../../../../features/operations/repair.js';
import { post } from '../../lib/api.js';
import { t } from '../../lib/language.js';
import { useAction, type Action } from '../../lib/requests.js';
import { Notice, Problem } from '../../parts/states.js';

type Repair = Action<[groupId: string], RepairReport>;

export function useRepair(onDone: () => void): Repair {
  return useAction((groupId: string) =>
    post<RepairReport>(`groups/${encodeURIComponent(groupId)}/repair`).finally(onDone),
  );
}

export function RepairOutcome({ repair: { value, error } }: { repair: Repair }): JSX.Element {
  if (!value) return <Problem error={error} />;
  const { written, left, risk_check } = value;
  const lines = [
    written.length > 0 &&
      t(
        `Repaired from the log. Differences mended: ${written.length}.`,
        `已按日志修复 ${written.length} 处差异。`,
      ),
    left.length > 0 &&
      t(`Left for a rebuild to mend: ${left.length}.`, `另有 ${left.length} 处差异需要重建数据表。`),
    risk_check === 'screened' && t('The risk check has now run.', '风控检查已重新执行。'),
    risk_check === 'failed_again' && t('The risk check failed again.', '风控检查再次出错。'),
  ].filter(Boolean);
  return (
    <Notice tone={value.ok ? 'good' : 'warn'}>
      {lines.join(' ') || t('Nothing needed repair.', '无需修复。')}
    </Notice>
  );
}
