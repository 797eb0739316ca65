import type { JSX } from 'preact';
import type { Status } from '../../../../../features/operations/status-schema.js';
import type { NewerRows } from '../../../../../stores/tables/rebuild/discarded.js';
import type { RebuildReport } from '../../../../../stores/tables/rebuild/rebuild.js';
import { ApiError, post } from '../../lib/api.js';
import { figure } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useAction } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { Badge, Card } from '../../parts/layout.js';
import { Notice, Problem } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';

const PROJECTIONS: Vocabulary = {
  core: ['Trades, lots and holdings', '交易、批次与持仓'],
  reference: ['Funds, NAVs, fees and customers', '基金、净值、费率与客户'],
  risk: ['Orders, alerts and the audit log', '申请、预警与审计日志'],
};

export function Projections({ status, onRebuilt }: { status?: Status; onRebuilt: () => void }): JSX.Element {
  // A server never holds MySQL's administrator password, which a rebuild needs there.
  const onMysql = status?.stores.tables.kind === 'mysql';
  const mayRebuild = useSession().may('operate') && status !== undefined && !onMysql;
  const rebuild = useAction((name?: string, discard_newer?: boolean) =>
    post<RebuildReport>('rebuild', { name, discard_newer }, { long: true }).finally(onRebuilt),
  );
  const newer =
    rebuild.error instanceof ApiError ? (rebuild.error.body as { newer?: NewerRows }).newer : undefined;
  const discarded = rebuild.value?.discarded;
  const names = rebuild.value?.projections
    .map(({ name }) => t(name, `“${word(PROJECTIONS, name)}”`))
    .join(t(', ', '、'));
  const seconds = rebuild.value?.seconds.toFixed(1);
  return (
    <Card
      title={t('Projections', '数据表投影')}
      lead={t(
        'Every table is made from the event log. A rebuild swaps in new ones while trading goes on.',
        '所有数据表都由事件日志生成。重建时整体替换，交易不受影响。',
      )}
      actions={
        mayRebuild && (
          <button type="button" aria-busy={rebuild.busy} onClick={() => rebuild.run()}>
            {t('Rebuild all', '全部重建')}
          </button>
        )
      }
    >
      <Problem error={rebuild.error} />
      {rebuild.value && (
        <Notice tone="good">
          {t(`Rebuilt ${names} from the log in ${seconds} s.`, `已从日志重建${names}，用时 ${seconds} 秒。`)}
        </Notice>
      )}
      {newer && (
        <Notice tone="warn">
          <p>
            {t(
              `The tables hold ${newer.rows} rows that the log lacks. Put the newest log back if you can. Discard them only if their events are gone for good: they are saved to a file on the server first.`,
              `数据表中有 ${newer.rows} 行在日志中不存在。请尽量恢复最新的日志。仅当这些事件确已无法找回时才可丢弃；丢弃前会先保存到服务器上的文件。`,
            )}
          </p>
          <button type="button" onClick={() => rebuild.run(undefined, true)}>
            {t('Discard newer rows and rebuild all', '丢弃较新的行并全部重建')}
          </button>
        </Notice>
      )}
      {discarded && (
        <Notice tone="warn">
          {t(
            `${discarded.rows} rows were not in the log, and are saved in`,
            `${discarded.rows} 行在日志中不存在，已保存到`,
          )}{' '}
          <code>{discarded.file}</code>
        </Notice>
      )}
      {onMysql && (
        <p class="muted">
          {t('On MySQL, rebuild from the command line:', 'MySQL 上请用命令行重建：')}{' '}
          <code>fund-ledger rebuild</code>
        </p>
      )}
      <Table
        rows={status?.projections ?? []}
        columns={[
          [t('Projection', '投影'), (it) => withNote(word(PROJECTIONS, it.name), it.name, 'id'), 'text'],
          [t('Position', '日志位置'), (it) => figure(it.position), 'figure'],
          [t('Events behind', '落后事件数'), (it) => figure(it.lag), 'figure'],
          [t('State', '状态'), stateOf, 'text'],
          mayRebuild && [
            '',
            (it) => (
              <button
                type="button"
                class="quiet"
                aria-disabled={rebuild.busy}
                onClick={() => rebuild.run(it.name)}
              >
                {t('Rebuild', '重建')}
              </button>
            ),
            'figure',
          ],
        ]}
      />
    </Card>
  );
}

function stateOf({ error, lost_rows, lag }: Status['projections'][number]): JSX.Element {
  if (error) return withNote(<Badge tone="bad">{t('Stopped', '已停止')}</Badge>, error);
  if (lost_rows) return withNote(<Badge tone="bad">{t('Incomplete', '数据不完整')}</Badge>, lost_rows);
  if (lag === 0) return <Badge tone="good">{t('Current', '已同步')}</Badge>;
  return <Badge tone="warn">{t('Catching up', '同步中')}</Badge>;
}
