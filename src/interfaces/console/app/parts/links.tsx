import type { JSX } from 'preact';
import { href } from '../lib/router.js';

export function CustomerLink({ id }: { id: string }): JSX.Element {
  return (
    <a class="id" href={href(`accounts/${id}`)}>
      {id}
    </a>
  );
}

export function FundLink({ id, name }: { id: string; name?: string }): JSX.Element {
  if (name === undefined)
    return (
      <a class="id" href={href(`funds/${id}`)}>
        {id}
      </a>
    );
  return (
    <>
      <a href={href(`funds/${id}`)}>{name}</a>
      <small class="id">{id}</small>
    </>
  );
}

/** The middle of a group's id is its customer, so its ends are what tell it apart. */
export function GroupLink({ id }: { id: string }): JSX.Element {
  return (
    <a class="id" href={href(`trades/${id}`)} title={id}>
      {id.slice(0, 4)}…{id.slice(-6)}
    </a>
  );
}
