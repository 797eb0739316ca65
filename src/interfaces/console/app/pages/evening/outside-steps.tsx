import type { JSX } from 'preact';
import type { Evening } from '../../../../../features/evening/schemas.js';
import { stands } from '../../../../../features/evening/stands.js';
import { figure } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { href, withQuery } from '../../lib/router.js';
import { useSession } from '../../lib/session.js';
import { STEPS } from '../../lib/words.js';
import { AskFirst } from '../../parts/ask-first.js';
import { CsvButton } from '../../parts/download.js';
import { Notice } from '../../parts/states.js';
import { Table, withNote, type Column } from '../../parts/table.js';
import { ConfirmationsButton } from '../files/exchange.js';
import { Signature, signOff, SignOffButton } from './sign-off.js';
import { Step, type StepProps } from './step.js';

// The steps that happen outside the ledger. Each is done only on an operator's word.

type Distributor = Evening['files_in']['distributors'][number];
type FilesStep = 'files_in' | 'files_out';

export function FilesIn(props: StepProps): JSX.Element {
  const { evening } = props;
  const mayOperate = useSession().may('operate');
  const { state, distributors } = evening.files_in;
  const fileLinks = ({ distributor_id: distributor }: Distributor): JSX.Element => (
    <>
      <a href={href('submissions', { distributor })}>{t('Order file', '申请文件')}</a>
      {' · '}
      <a href={href('exchange', { distributor })}>{t('Exchange files', '交换文件')}</a>
    </>
  );
  return (
    <Step
      step="files_in"
      evening={evening}
      lead={
        state === 'none'
          ? t('No distributor has files for this day.', '当日没有需要接收文件的销售商。')
          : t(
              'The ledger sees the orders, but not whether more are to come. Sign a distributor off once all its files are in, or if it has none.',
              '账本只知道已收到多少申请，不知道文件是否收齐。收齐或确认当日无申请后，请逐家签核。',
            )
      }
      actions={<SignAll {...props} step="files_in" label={t('All have come', '全部签核收齐')} />}
    >
      <Table<Distributor>
        name="files-in"
        rows={distributors}
        columns={[
          ...distributorColumns(evening.date),
          [
            t('State', '状态'),
            (it) => (
              <Signature
                signOff={it.signed_off}
                signed={t('All in', '已收齐')}
                unsigned={
                  it.orders > 0
                    ? t('Not signed off', '有申请，未签核收齐')
                    : t('No orders have come', '未收到申请')
                }
              />
            ),
            'text',
          ],
          mayOperate && [t('Read a file', '读入文件'), fileLinks],
          mayOperate && signOffColumn(props, 'files_in', t('All in', '签核收齐')),
        ]}
      />
    </Step>
  );
}

export function SettlementStep({ evening, onChange }: StepProps): JSX.Element {
  const { date, next_date, settlement } = evening;
  const isReady = ['owed', 'done'].includes(settlement.state);
  const leads = {
    none: t('Nothing was dealt on this day.', '当日没有交易需要交收。'),
    waiting: t('The settlement is ready once the day has been run.', '执行确认后才能生成交收表。'),
    owed: t(
      `Send the custodians the settlement of ${next_date}, and sign it off. The ledger holds no cash, and cannot see whether it is paid.`,
      `请将 ${next_date} 的交收表发给托管人后签核。账本不经手资金，无法得知款项是否已划付。`,
    ),
    done: t(
      `The settlement of ${next_date} is signed off as sent. The ledger cannot see whether it is paid.`,
      `${next_date} 的交收表已签核发出。账本无法得知款项是否已划付。`,
    ),
  };
  return (
    <Step
      step="settlement"
      evening={evening}
      lead={leads[settlement.state]}
      actions={
        isReady && (
          <>
            <a class="button quiet" href={href('settlement', { date: next_date })}>
              {t('See the settlement', '查看交收表')}
            </a>
            <SignOffButton
              request={{ date, step: 'settlement' }}
              signOff={settlement.signed_off}
              label={t('It has been sent', '签核已发托管人')}
              what={word(STEPS, 'settlement')}
              onChange={onChange}
            />
          </>
        )
      }
    >
      <Incomplete evening={evening} step="settlement" />
      {settlement.signed_off && (
        <p>
          <Signature signOff={settlement.signed_off} signed={t('Sent', '已发送')} unsigned="" />
        </p>
      )}
    </Step>
  );
}

export function FilesOut(props: StepProps): JSX.Element {
  const { date, next_date, files_out } = props.evening;
  const { state, distributors, has_registrar_code } = files_out;
  const mayOperate = useSession().may('operate');
  const isReady = ['owed', 'done'].includes(state);
  const downloads = ({ distributor_id: id }: Distributor): JSX.Element => (
    <div class="actions" key={id}>
      {mayOperate && has_registrar_code && (
        <ConfirmationsButton
          distributor={id}
          date={next_date}
          label={t('Download the zip', '下载交换文件')}
        />
      )}
      <CsvButton
        path={withQuery('groups', { distributor_id: id, from: date, to: date })}
        name={`trades-${id}-${date}`}
      />
    </div>
  );
  return (
    <Step
      step="files_out"
      evening={props.evening}
      lead={
        isReady
          ? t(
              `Download each distributor's confirmations of ${next_date}, send them, and sign them off. The ledger sends nothing itself.`,
              `下载各销售商 ${next_date} 的确认文件，发出后签核。账本不会自行发送文件。`,
            )
          : state === 'waiting'
            ? t('The files are ready once the day has been run.', '执行确认后才能生成确认文件。')
            : t('No distributor gets files for this day.', '当日没有需要发送文件的销售商。')
      }
      actions={isReady && <SignAll {...props} step="files_out" label={t('All are sent', '全部签核已发')} />}
    >
      <Incomplete evening={props.evening} step="files_out" />
      <Table<Distributor>
        name="files-out"
        rows={isReady ? distributors : []}
        columns={[
          ...distributorColumns(date),
          [
            t('State', '状态'),
            (it) => (
              <Signature
                signOff={it.signed_off}
                signed={t('Sent', '已发送')}
                unsigned={t('Not signed off', '未签核')}
              />
            ),
            'text',
          ],
          [t('Confirmations', '确认文件'), downloads, 'text'],
          mayOperate && signOffColumn(props, 'files_out', t('Sent', '签核已发')),
        ]}
      />
    </Step>
  );
}

/** The run has begun, so the step can be done, but what would go out is not all there yet. */
function Incomplete({
  evening,
  step,
}: {
  evening: Evening;
  step: 'settlement' | 'files_out';
}): JSX.Element | null {
  if (evening[step].state !== 'owed' || evening.run.state !== 'owed') return null;
  return (
    <Notice tone="warn">
      {t(
        'The run still has work to do, so this is not complete yet. Finish the run first if you can.',
        '“预览并确认”尚有未完成的内容，现在生成的数据并不完整，建议完成后再发送。',
      )}
    </Notice>
  );
}

export function unsignedIn({ distributors }: Evening['files_in']): Distributor[] {
  return distributors.filter(({ signed_off }) => !stands(signed_off));
}

export function namesOf(distributors: readonly Distributor[]): string {
  return distributors.map(({ name }) => name).join(t(', ', '、'));
}

function distributorColumns(date: string): Column<Distributor>[] {
  const trades = ({ distributor_id, orders }: Distributor): JSX.Element => (
    <a href={href('trades', { distributor_id, from: date, to: date })}>{figure(orders)}</a>
  );
  return [
    [t('Distributor', '销售商'), (it) => withNote(it.name, it.distributor_id, 'id'), 'text'],
    [t('Orders', '申请笔数'), trades, 'figure'],
  ];
}

function signOffColumn(
  { evening: { date }, onChange }: StepProps,
  step: FilesStep,
  label: string,
): Column<Distributor> {
  const button = ({ distributor_id: id, name, signed_off }: Distributor): JSX.Element => (
    <SignOffButton
      key={id}
      request={{ date, step, distributor_ids: [id] }}
      signOff={signed_off}
      label={label}
      what={`${word(STEPS, step)} · ${name}`}
      onChange={onChange}
    />
  );
  return [t('Sign-off', '签核'), button, 'figure'];
}

function SignAll({
  evening,
  onChange,
  step,
  label,
}: StepProps & { step: FilesStep; label: string }): JSX.Element | null {
  const unsigned = unsignedIn(evening[step]);
  const { date } = evening;
  if (!useSession().may('operate') || unsigned.length < 2) return null;
  const [what, names] = [word(STEPS, step), namesOf(unsigned)];
  return (
    <AskFirst
      label={label}
      text={t(
        `Sign off “${what}” of ${date} in your name, for ${names}?`,
        `以你的名义签核 ${date} 的“${what}”已完成：${names}？`,
      )}
      yes={t('Sign them off', '确认签核')}
      work={() =>
        signOff({ date, step, distributor_ids: unsigned.map(({ distributor_id }) => distributor_id) })
      }
      onTried={onChange}
    />
  );
}
