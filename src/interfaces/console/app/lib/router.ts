import { createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';

// The page's place is in the URL's fragment, so it needs nothing of the server and works under any prefix.

export type Query = Readonly<Record<string, string | number | undefined>>;
type Parameters = Readonly<Record<string, string | undefined>>;

/** Starts the name of each parameter that says which page of a list is shown. */
const PAGE = 'page.';

export interface Place {
  readonly section: string;
  readonly id: string | undefined;
  /** What was asked for, without the lists' pages. */
  readonly query: Parameters;
  readonly pages: Parameters;
}

/** Empty values are left out. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  if (given.length === 0) return path;
  return `${path}${path.includes('?') ? '&' : '?'}${new URLSearchParams(given).toString()}`;
}

export function href(path: string, query?: Query): string {
  return withQuery(`#/${path}`, query);
}

/** With `replace`, Back does not return to the place that is left. */
export function go(path: string, query?: Query, { replace = false } = {}): void {
  const address = href(path, query);
  history[replace || address === location.hash ? 'replaceState' : 'pushState'](null, '', address);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Stays on this page, and asks it something else. Its lists start again at their first pages. */
export function setQuery(query: Query, options?: { replace: boolean }): void {
  const { section, id } = placeOf(location.hash);
  go(id === undefined ? section : `${section}/${id}`, query, options);
}

/** Where one of the page's lists stands, and the way to move it. */
export function useListPage(list: string): [page: string | undefined, turnTo: (page: string) => void] {
  const { query, pages } = usePlace();
  return [pages[PAGE + list], (page) => setQuery({ ...query, ...pages, [PAGE + list]: page })];
}

export const CurrentPlace = createContext(placeOf(''));

export function usePlace(): Place {
  return useContext(CurrentPlace);
}

/** Follows the address bar, for whoever provides `CurrentPlace`. */
export function useAddress(): Place {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  return placeOf(hash);
}

function placeOf(hash: string): Place {
  const [path = '', search] = hash.slice(2).split('?');
  const [section = '', id] = path.split('/');
  const parameters = [...new URLSearchParams(search)];
  return {
    section,
    id: id || undefined,
    query: Object.fromEntries(parameters.filter(([name]) => !name.startsWith(PAGE))),
    pages: Object.fromEntries(parameters.filter(([name]) => name.startsWith(PAGE))),
  };
}
