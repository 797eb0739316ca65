import type { JSX } from 'preact';
import type { Discrepancy } from '../../../../../features/audit/schemas.js';
import type { VerificationRun } from '../../../../../features/operations/verification-run.js';
import { post } from '../../lib/api.js';
import { figure, instant, NONE } from '../../lib/format.js';
import { t, word, type Vocabulary } from '../../lib/language.js';
import { useLatest } from '../../lib/latest.js';
import { useAction, type Loading } from '../../lib/requests.js';
import { Card } from '../../parts/layout.js';
import { CustomerLink, GroupLink } from '../../parts/links.js';
import { Notice, Problem } from '../../parts/states.js';
import { Table, withNote } from '../../parts/table.js';

const WHILE_RUNNING_MS = 700;

const STAGES: Vocabulary = {
  hashes: ['Checking the hashes', '正在校验哈希链'],
  decisions: ['Deciding everything again', '正在逐笔复算'],
  projections: ['Bringing the tables up to date', '正在同步数据表'],
  tables: ['Comparing the tables', '正在比对数据表'],
};

/** The run belongs to the server, so it goes on when the page is left, and whoever opens the page sees it. */
export function useVerification(): Loading<VerificationRun> {
  return useLatest<VerificationRun>('verification', (run) =>
    run?.status === 'running' ? WHILE_RUNNING_MS : undefined,
  );
}

export function Verification({ latest }: { latest: Loading<VerificationRun> }): JSX.Element {
  const start = useAction(() => post('verification').finally(latest.reload));
  const run = latest.value;
  const isRunning = start.busy || run?.status === 'running';
  return (
    <Card
      title={t('Verify the ledger', '核验账本')}
      lead={t(
        'Checks every hash, decision, balance and table row. Trading goes on, and you may leave this page.',
        '逐一核对哈希链、每笔业务、余额和数据表。交易不受影响，离开本页也会继续。',
      )}
      actions={
        <button
          type="button"
          aria-busy={isRunning}
          aria-disabled={isRunning}
          onClick={() => isRunning || start.run()}
        >
          {t('Verify now', '开始核验')}
        </button>
      }
    >
      <Problem error={start.error ?? latest.error} />
      {run?.status === 'none' && (
        <p class="muted">{t('This server has run none since it started.', '本服务器自启动以来尚未核验。')}</p>
      )}
      {run?.started_at && (
        <p class="muted">
          {t(
            `${run.started_by} started it at ${instant(run.started_at)}.`,
            `${run.started_by} 于 ${instant(run.started_at)} 发起。`,
          )}{' '}
          {run.ended_at && t(`It ended at ${instant(run.ended_at)}.`, `${instant(run.ended_at)} 结束。`)}
        </p>
      )}
      {run?.status === 'running' && <Progress progress={run.progress} />}
      {run?.error && (
        <Notice tone="bad">
          <strong>
            {t('It could not get to the end, so nothing is proved.', '核验未能完成，不能说明账本无误。')}
          </strong>
          <p>{run.error.message}</p>
        </Notice>
      )}
      {run?.result && <Findings result={run.result} />}
    </Card>
  );
}

function Progress({ progress }: Pick<VerificationRun, 'progress'>): JSX.Element {
  if (!progress) return <progress aria-label={t('Starting', '正在启动')} />;
  const part = Math.floor((100 * progress.done) / Math.max(1, progress.total));
  return (
    <label>
      {word(STAGES, progress.stage)} {part}%
      <progress value={part} max={100} />
    </label>
  );
}

function Findings({ result }: { result: NonNullable<VerificationRun['result']> }): JSX.Element {
  const { ok, discrepancies, notes } = result;
  const [events, trades, accounts] = [result.events, result.trades, result.accounts].map(figure);
  const [count, listed] = [result.discrepancy_count, discrepancies.length].map(figure);
  return (
    <>
      <Notice tone={ok ? 'good' : 'bad'}>
        <strong>
          {ok
            ? t('No discrepancy.', '核验通过，未发现差异。')
            : t(`Discrepancies: ${count}.`, `发现 ${count} 处差异。`)}
        </strong>{' '}
        {t(
          `Events: ${events}. Trades: ${trades}. Accounts: ${accounts}.`,
          `共核对 ${events} 条事件、${trades} 笔交易、${accounts} 个账户。`,
        )}{' '}
        {count !== listed && t(`The first ${listed} are listed.`, `以下列出前 ${listed} 处。`)}
      </Notice>
      <Table<Discrepancy>
        name="findings"
        rows={discrepancies}
        columns={[
          [t('What is wrong', '差异'), (it) => it.message, 'text'],
          [t('Where', '位置'), placeOf],
          [t('To mend', '处理办法'), (it) => it.mend, 'text'],
        ]}
      />
      <Table
        rows={notes}
        columns={[[t('Worth knowing, and not wrong', '提示（不属于差异）'), (note) => note, 'text']]}
      />
    </>
  );
}

function placeOf({ customer_id, stream, revision, group_id }: Discrepancy): JSX.Element {
  return (
    <>
      {withNote(
        customer_id === null ? (stream ?? NONE) : <CustomerLink id={customer_id} />,
        revision !== null && t(`event ${revision}`, `第 ${revision} 号事件`),
      )}{' '}
      {group_id !== null && !group_id.startsWith('OPS-') && <GroupLink id={group_id} />}
    </>
  );
}
