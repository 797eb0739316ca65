import type { JSX } from 'preact';
import type { Page as Listing } from '../../../../../domain/paging.js';
import type { AuditItem } from '../../../../../stores/tables/queries/items.js';
import { AUDIT_ACTIONS } from '../../lib/audit-words.js';
import { figure, instant, NONE } from '../../lib/format.js';
import { t, word } from '../../lib/language.js';
import { fundLabel } from '../../lib/names.js';
import { href, withQuery, type Place } from '../../lib/router.js';
import { AuditDetail } from '../../parts/audit-detail.js';
import { CustomerInput } from '../../parts/finders.js';
import { Input, PeriodFields } from '../../parts/forms.js';
import { Inquiry } from '../../parts/inquiry.js';
import { Page } from '../../parts/layout.js';
import { CustomerLink, GroupLink } from '../../parts/links.js';
import { Paged, Rows } from '../../parts/table.js';
import { Book, wholePages, type Whole } from './book.js';

type Filter = Place['query'];

export function AuditLogPage({ query }: { query: Filter }): JSX.Element {
  const { actor, customer_id, group_id, trace_id, from, to } = query;
  const filter = { actor, customer_id, group_id, trace_id, from, to };
  const path = withQuery('audit', filter);
  const whole = async (): Promise<Whole> => {
    const { items } = await wholePages<Listing<AuditItem>>(path);
    return { rows: items.length, content: <PrintedEntries entries={items} /> };
  };
  return (
    <Page
      title={t('Audit log', '审计日志')}
      lead={t('Who did what, newest first.', '谁在何时做了什么，按时间倒序。')}
    >
      <Inquiry
        fields={
          <>
            <Input
              label={t('Actor', '操作人')}
              name="actor"
              value={actor}
              placeholder={t('The exact name', '完整名称')}
            />
            <CustomerInput name="customer_id" value={customer_id} />
            <Input label={t('Group id', '交易编号')} name="group_id" value={group_id} />
            <Input label={t('Trace', '追踪号')} name="trace_id" value={trace_id} />
            <PeriodFields from={from} to={to} />
          </>
        }
      >
        <Book title={titleOf(filter)} path={path} fileName="audit-log" whole={whole}>
          <div class="card">
            <Paged<AuditItem> path={path} size={50} empty={t('No entry matches.', '没有符合条件的记录。')}>
              {(entries) => <Entries entries={entries} filter={filter} />}
            </Paged>
          </div>
        </Book>
      </Inquiry>
    </Page>
  );
}

function titleOf({ actor, customer_id, group_id, trace_id, from, to }: Filter): string {
  const parts = [
    actor && t(`By ${actor}`, `操作人 ${actor}`),
    customer_id && t(`Customer ${customer_id}`, `客户 ${customer_id}`),
    group_id,
    trace_id && t(`Trace ${trace_id}`, `追踪号 ${trace_id}`),
    from && t(`From ${from}`, `自 ${from}`),
    to && t(`To ${to}`, `至 ${to}`),
  ];
  return parts.filter(Boolean).join(' · ') || t('All entries', '全部记录');
}

function Entries({ entries, filter }: { entries: readonly AuditItem[]; filter: Filter }): JSX.Element {
  const subjectOf = ({ detail: { product_id, file_name } }: AuditItem): string =>
    typeof product_id === 'string' ? fundLabel(product_id) : typeof file_name === 'string' ? file_name : '';
  const decision = (entry: AuditItem): JSX.Element => (
    <details class="entry">
      <summary>
        {word(AUDIT_ACTIONS, entry.decision)} <span class="muted">{subjectOf(entry)}</span>
      </summary>
      <AuditDetail entry={entry} />
    </details>
  );
  return (
    <Rows
      rows={entries}
      columns={[
        [t('Decision', '事项'), decision, 'text'],
        [t('When', '时间'), (it) => instant(it.at)],
        [
          t('Actor', '操作人'),
          ({ actor }) => <a href={href('audit-log', { ...filter, actor })}>{actor}</a>,
          'text',
        ],
        [t('Customer', '客户'), (it) => (it.customer_id ? <CustomerLink id={it.customer_id} /> : NONE)],
        [t('Trade', '交易编号'), (it) => (isAboutTrade(it) ? <GroupLink id={it.group_id} /> : NONE)],
      ]}
    />
  );
}

/** Nothing can be opened on paper, so each entry has all its details, across the sheet. */
function PrintedEntries({ entries }: { entries: readonly AuditItem[] }): JSX.Element {
  const count = figure(entries.length);
  return (
    <>
      <p>{t(`Entries in all: ${count}.`, `共 ${count} 条。`)}</p>
      <ol class="printed-entries">
        {entries.map((entry) => (
          <li>
            <strong>
              {[instant(entry.at), entry.actor, word(AUDIT_ACTIONS, entry.decision), entry.customer_id]
                .filter(Boolean)
                .join(' · ')}
            </strong>{' '}
            {isAboutTrade(entry) && entry.group_id}
            <AuditDetail entry={entry} />
          </li>
        ))}
      </ol>
    </>
  );
}

function isAboutTrade({ group_id }: AuditItem): boolean {
  return !group_id.startsWith('OPS-');
}
