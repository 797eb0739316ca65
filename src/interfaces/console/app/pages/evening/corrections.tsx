import type { JSX } from 'preact';
import type { OpenCorrection } from '../../../../../features/evening/schemas.js';
import { post } from '../../lib/api.js';
import { figure, instant, yuan } from '../../lib/format.js';
import { t } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { useGet } from '../../lib/requests.js';
import { useSession } from '../../lib/session.js';
import { AskFirst } from '../../parts/ask-first.js';
import { CsvButton } from '../../parts/download.js';
import { Input } from '../../parts/forms.js';
import { Card, Facts } from '../../parts/layout.js';
import { customerColumn, GroupLink, ImportLink } from '../../parts/links.js';
import { Loaded, Notice } from '../../parts/states.js';
import { StoppedAccounts } from '../../parts/stopped-accounts.js';
import { Table } from '../../parts/table.js';
import type { StepProps } from './step.js';

/** Each is worked out over all its trades, so only a few are at a time. */
const SHOWN_AT_ONCE = 5;

export function Corrections({ evening: { corrections, run }, onChange }: StepProps): JSX.Element {
  const more = figure(corrections.length - SHOWN_AT_ONCE);
  return (
    <>
      {corrections.slice(0, SHOWN_AT_ONCE).map((each) => (
        // A run may confirm more orders at the wrong NAV.
        <Correction key={JSON.stringify([each, run.orders])} {...each} onChange={onChange} />
      ))}
      {corrections.length > SHOWN_AT_ONCE && (
        <Notice tone="warn">
          {t(
            `More funds with an open correction: ${more}. They appear as these are closed.`,
            `另有 ${more} 只基金的净值更正未结案，以上结案后依次显示。`,
          )}
        </Notice>
      )}
    </>
  );
}

function Correction(props: {
  product_id: string;
  actor: string;
  at: string;
  onChange: () => void;
}): JSX.Element {
  const { product_id, actor, at, onChange } = props;
  const path = `products/${product_id}/correction`;
  const correction = useGet<OpenCorrection>(path, { long: true });
  const fund = fundLabel(product_id);
  return (
    <Card
      title={`${t('NAV correction', '净值更正')} · ${fund}`}
      lead={t(
        `${actor} corrected it at ${instant(at)}. It is owed until somebody closes it.`,
        `${actor} 于 ${instant(at)} 更正。结案前一直列为待办。`,
      )}
    >
      <Loaded from={correction}>
        {(found) => (
          <>
            <Owed correction={found} />
            <div class="actions">
              {found.adjustments.length > 0 && (
                <>
                  <CsvButton
                    path={path}
                    name={`adjustments-${product_id}`}
                    label={t('Save the adjustments', '保存调整文件')}
                  />
                  <ImportLink kind="adjustments" label={t('Import the adjustments', '导入调整文件')} />
                </>
              )}
              <Close path={path} correction={found} onTried={() => (correction.reload(), onChange())} />
            </div>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function Owed({ correction }: { correction: OpenCorrection }): JSX.Element {
  const { affected_trades, adjustments, waiting_trades, pending_orders } = correction;
  const inCash = affected_trades.filter(({ cash_difference }) => cash_difference !== '0.00');
  return (
    <>
      <Table
        rows={correction.navs}
        columns={[
          [t('NAV of', '净值日期'), (it) => it.nav_date],
          [t('Was', '更正前'), (it) => it.previous_nav, 'figure'],
          [t('Is', '更正后'), (it) => it.nav, 'figure'],
        ]}
      />
      <StoppedAccounts accounts={correction.stopped_accounts} />
      <Facts
        of={[
          [t('Trades at a wrong NAV', '受影响的交易'), figure(affected_trades.length)],
          [t('Adjustments to import', '待导入的份额调整'), figure(adjustments.length)],
          [
            t('Trades whose shares are reserved or frozen', '份额被占用或冻结、暂不能调整'),
            waiting_trades > 0 && figure(waiting_trades),
          ],
          [
            t('Orders still to get the wrong NAV', '仍将按原净值确认的申请'),
            pending_orders > 0 && figure(pending_orders),
          ],
          [t('Cash to pay', '应补付持有人'), yuan(correction.cash_to_pay)],
          [t('Cash to collect', '应向持有人收回'), yuan(correction.cash_to_collect)],
        ]}
      />
      <Table
        rows={inCash}
        columns={[
          [t('Trade', '交易编号'), (it) => <GroupLink id={it.group_id} />],
          customerColumn(),
          [t('Cash owed to the holder', '应付持有人'), (it) => figure(it.cash_difference), 'figure'],
        ]}
      />
      {inCash.length > 0 && (
        <Notice tone="info">
          {t(
            "The ledger cannot see cash being paid. Each figure is the trade's whole difference, so take off whatever you have paid for it under another correction.",
            '账本无法得知资金是否已收付。表中为每笔交易的累计差额，如已在其他更正中收付过，请自行扣除。',
          )}
        </Notice>
      )}
    </>
  );
}

function Close(props: { path: string; correction: OpenCorrection; onTried: () => void }): JSX.Element | null {
  const { path, correction, onTried } = props;
  const { plan, adjustments, waiting_trades, pending_orders, stopped_accounts } = correction;
  const isAdjusted = adjustments.length + waiting_trades + pending_orders + stopped_accounts.length === 0;
  const [pay, collect] = [yuan(correction.cash_to_pay), yuan(correction.cash_to_collect)];
  if (!useSession().may('operate')) return null;
  return (
    <AskFirst
      label={t('Close the correction', '结案')}
      text={[
        t(
          `This records, in your name, that ${pay} has been paid and ${collect} collected. It cannot be taken back.`,
          `将以你的名义登记：已补付 ${pay}，已收回 ${collect}。结案后不能撤销。`,
        ),
        isAdjusted
          ? ''
          : t('Some shares are not adjusted. Say why in the note.', '仍有份额未调整，请在备注中说明原因。'),
      ].join(' ')}
      yes={t('Close it', '确认结案')}
      work={({ note }) => post(`${path}/close`, { plan, note })}
      onTried={onTried}
    >
      <Input label={t('Note', '备注')} name="note" maxLength={200} required={!isAdjusted} />
    </AskFirst>
  );
}
