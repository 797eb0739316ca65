import type { JSX } from 'preact';
import type { ImportKind } from '../../../../features/imports/schemas.js';
import { t } from '../lib/language.js';
import { fundName } from '../lib/names.js';
import { href } from '../lib/router.js';
import { useSession } from '../lib/session.js';
import { withNote, type Column } from './table.js';

export function IdLink({ id, to }: { id: string; to: string }): JSX.Element {
  return (
    <a class="id" href={to}>
      {id}
    </a>
  );
}

export function CustomerLink({ id }: { id: string }): JSX.Element {
  return <IdLink id={id} to={href(`accounts/${id}`)} />;
}

export function customerColumn(): Column<{ readonly customer_id: string }> {
  return [t('Customer', '客户'), (it) => <CustomerLink id={it.customer_id} />];
}

/** A fund's name above its id. The name is looked up unless it is given. */
export function FundLink({ id, name: given }: { id: string; name?: string }): JSX.Element {
  const name = given ?? fundName(id);
  const to = href(`funds/${id}`);
  return name === undefined ? <IdLink id={id} to={to} /> : withNote(<a href={to}>{name}</a>, id, 'id');
}

export function fundColumn(): Column<{ readonly product_id: string; readonly product_name?: string }> {
  return [t('Fund', '基金'), (it) => <FundLink id={it.product_id} name={it.product_name} />, 'text'];
}

/** The middle of a group's id is its customer, so its ends are what tell it apart. */
export function GroupLink({ id }: { id: string }): JSX.Element {
  return (
    <a class="id" href={href(`trades/${id}`)} title={id}>
      {id.slice(0, 4)}…{id.slice(-6)}
    </a>
  );
}

/** Leads to the import of one kind of file, for whoever may import. */
export function ImportLink({ kind, label }: { kind: ImportKind; label: string }): JSX.Element | null {
  if (!useSession().may('operate')) return null;
  return (
    <a class="button quiet" href={href('imports', { kind })}>
      {label}
    </a>
  );
}
