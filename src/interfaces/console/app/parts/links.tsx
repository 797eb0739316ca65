import type { JSX } from 'preact';
import { href } from '../lib/router.js';
import { withNote } from './table.js';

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

export function FundLink({ id, name }: { id: string; name?: string }): JSX.Element {
  const to = href(`funds/${id}`);
  return name === undefined ? <IdLink id={id} to={to} /> : withNote(<a href={to}>{name}</a>, id, 'id');
}

/** The middle of a group's id is its customer, so its ends are what tell it apart. */
export function GroupLink({ id }: { id: string }): JSX.Element {
  return (
    <a class="id" href={href(`trades/${id}`)} title={id}>
      {id.slice(0, 4)}…{id.slice(-6)}
    </a>
  );
}
