import type { JSX } from 'preact';
import type { AuditItem } from '../../../../stores/tables/queries/items.js';
import { instant, NONE } from '../lib/format.js';
import { t } from '../lib/language.js';
import { go, withQuery, type Place } from '../lib/router.js';
import { Form, Input, PeriodFields } from '../parts/forms.js';
import { Page } from '../parts/layout.js';
import { CustomerLink, GroupLink } from '../parts/links.js';
import { PagedTable } from '../parts/table.js';

export function AuditLogPage({ query }: { query: Place['query'] }): JSX.Element {
  const path = withQuery('audit', query);
  return (
    <Page
      title={t('Audit log', '审计日志')}
      lead={t('Who did what, newest first.', '谁在何时做了什么，按时间倒序。')}
    >
      <div class="card">
        <Form key={path} class="inline" onSubmit={(filter) => go('audit-log', filter)}>
          <Input label={t('Customer id', '客户编号')} name="customer_id" value={query.customer_id} />
          <Input label={t('Trace', '追踪号')} name="trace_id" value={query.trace_id} />
          <PeriodFields from={query.from} to={query.to} />
          <button class="quiet">{t('Filter', '筛选')}</button>
        </Form>
        <PagedTable<AuditItem>
          path={path}
          empty={t('No entry matches.', '没有符合条件的记录。')}
          columns={[
            [t('Decision', '事项'), (it) => <Decision entry={it} />, 'text'],
            [t('When', '时间'), (it) => instant(it.at)],
            [t('Actor', '操作人'), (it) => it.actor, 'text'],
            [t('Customer', '客户'), (it) => (it.customer_id ? <CustomerLink id={it.customer_id} /> : NONE)],
            [
              t('Trade', '交易编号'),
              (it) => (it.group_id.startsWith('OPS-') ? NONE : <GroupLink id={it.group_id} />),
            ],
          ]}
        />
      </div>
    </Page>
  );
}

function Decision({ entry: { decision, trace_id, detail } }: { entry: AuditItem }): JSX.Element {
  return (
    <details>
      <summary class="id">{decision}</summary>
      <pre tabIndex={0}>{JSON.stringify({ trace_id, ...detail }, null, 2)}</pre>
    </details>
  );
}
