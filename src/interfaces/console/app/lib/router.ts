import { useEffect, useState } from 'preact/hooks';

// The page's place is in the URL's fragment, so it needs nothing of the server and works under any prefix.

export type Query = Readonly<Record<string, string | number | undefined>>;

export interface Place {
  readonly section: string;
  readonly id: string | undefined;
  readonly query: Readonly<Record<string, string | undefined>>;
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

export function go(path: string, query?: Query): void {
  location.hash = href(path, query);
}

export function usePlace(): Place {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener('hashchange', follow);
    follow();
    return () => removeEventListener('hashchange', follow);
  }, []);
  const [path = '', search] = hash.slice(2).split('?');
  const [section = '', id] = path.split('/');
  return { section, id: id || undefined, query: Object.fromEntries(new URLSearchParams(search)) };
}
