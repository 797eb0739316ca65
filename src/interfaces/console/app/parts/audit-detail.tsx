import type { ComponentChildren, JSX } from 'preact';
import type { Explained } from '../../../../domain/explanation.js';
import type { AuditItem } from '../../../../stores/tables/queries/items.js';
import { DETAIL_LABELS } from '../lib/detail-labels.js';
import { detailValue } from '../lib/detail-values.js';
import { NONE } from '../lib/format.js';
import { t, word, type Vocabulary } from '../lib/language.js';
import { reasonIn } from '../lib/voice.js';
import { Facts } from './layout.js';
import { CustomerLink, FundLink, GroupLink } from './links.js';

/** In a repaired cell, these two are not dates. */
const MENDED_LABELS: Vocabulary = { ...DETAIL_LABELS, from: ['Was', '原值'], to: ['Is now', '新值'] };

/** All that an entry of the audit log holds, in words. */
export function AuditDetail({ entry: { decision, detail, trace_id } }: { entry: AuditItem }): JSX.Element {
  const why = decision === 'order_failed' && {
    message: reasonIn(detail as object as Explained),
    explanation: undefined,
  };
  return <Details of={{ ...detail, ...why, trace_id }} labels={DETAIL_LABELS} />;
}

function Details({ of, labels }: { of: object; labels: Vocabulary }): JSX.Element {
  const fields = Object.entries(of).filter(([, value]) => value !== undefined);
  return <Facts of={fields.map(([field, value]) => [word(labels, field), shown(field, value)])} />;
}

function shown(field: string, value: unknown): ComponentChildren {
  if (Array.isArray(value)) {
    if (value.some((item) => typeof item === 'object')) return value.map((item) => shown(field, item));
    return value.map((item: string) => detailValue(field, item)).join(t(', ', '、')) || NONE;
  }
  if (typeof value === 'object' && value !== null)
    return <Details of={value} labels={field === 'mended' ? MENDED_LABELS : DETAIL_LABELS} />;
  if (typeof value === 'string') {
    if (field.endsWith('product_id')) return <FundLink id={value} />;
    if (field.endsWith('customer_id')) return <CustomerLink id={value} />;
    if (field === 'group_id' || field === 'deferred_to') return <GroupLink id={value} />;
  }
  return detailValue(field, value as string | number | boolean | null);
}
