import { useLayoutEffect, useState } from 'preact/hooks';
import { useSession, type Me, type Right } from './session.js';

// A request is kept with its key from before it is sent until its outcome is known. It is kept in the browser and not
// in the tab, so that neither a reload, a closed tab nor signing out can lose it or double it.

const CHANGED = 'fund-ledger:unsettled';

/** Who may send each kind again. */
const RIGHTS = { trade: 'order', transfer: 'operate', freeze: 'freeze' } satisfies Record<string, Right>;

export interface KeyedCall {
  /** It follows `/api/`. */
  readonly path: string;
  readonly body: Readonly<Record<string, string | true | undefined>>;
}

/** An account has at most one unsettled request of each kind, since its form waits until that is settled. */
export interface Subject {
  readonly kind: keyof typeof RIGHTS;
  readonly customerId: string;
}

export type UnsettledRequest = Subject & KeyedCall;

interface Store {
  /** The signed-in user's own. */
  readonly all: readonly UnsettledRequest[];
  readonly keep: (request: UnsettledRequest) => void;
  readonly forget: (subject: Subject) => void;
}

export function useUnsettled(): Store {
  const session = useSession();
  const [, redraw] = useState({});
  useLayoutEffect(() => {
    const changed = (): void => redraw({});
    for (const type of [CHANGED, 'storage']) addEventListener(type, changed);
    return () => [CHANGED, 'storage'].forEach((type) => removeEventListener(type, changed));
  }, []);
  const prefix = prefixOf(session);
  const keyOf = (subject: Subject): string => prefix + nameOf(subject);
  return {
    all: Object.keys(localStorage)
      .filter((key) => key.startsWith(prefix))
      .sort()
      .map((key) => JSON.parse(localStorage.getItem(key) ?? '{}') as UnsettledRequest)
      .filter(({ kind }) => kind in RIGHTS && session.may(RIGHTS[kind])),
    keep: (request) => (localStorage.setItem(keyOf(request), JSON.stringify(request)), announce()),
    forget: (subject) => (localStorage.removeItem(keyOf(subject)), announce()),
  };
}

const attended = new Map<string, number>();

/** Says that this tab is sending the request or showing it in full, until the function that it gives is called. */
export function attend(subject: Subject): () => void {
  const count = (step: number): void => {
    attended.set(nameOf(subject), (attended.get(nameOf(subject)) ?? 0) + step);
    announce();
  };
  count(1);
  return () => count(-1);
}

export function isAttended(subject: Subject): boolean {
  return Boolean(attended.get(nameOf(subject)));
}

export function nameOf({ kind, customerId }: Subject): string {
  return `${kind} ${customerId}`;
}

/** One site may serve several ledgers, each under its own path. */
function prefixOf({ actor_id, customer_id }: Me): string {
  return `fund-ledger.unsettled.${JSON.stringify([location.pathname, actor_id, customer_id])}`;
}

function announce(): void {
  dispatchEvent(new Event(CHANGED));
}
