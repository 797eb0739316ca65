import { BY_AGE } from '../../domain/account/lots.js';
import { BY_LAST_DAY } from '../../domain/account/state.js';
import { BY_MONTH } from '../../domain/catalog/income-rows.js';
import { BY_NAV_DATE } from '../../domain/catalog/nav-history.js';
import { AS_ADDED, LongList, type ListOrder } from '../../domain/long-list.js';
import { LongMap } from '../../domain/long-map.js';
import { decode, encode, unknownClass } from './codec.js';
import type { Pages, WritablePages } from './pages.js';
import { saveList, SavedPage, type PageData } from './saved-list.js';
import { SavedMap, saveMap, type MapNode } from './saved-map.js';

const ORDERS: readonly ListOrder<unknown>[] = [AS_ADDED, BY_AGE, BY_LAST_DAY, BY_MONTH, BY_NAV_DATE];

/** An empty map is by far the most common. */
type Data = null | { map: MapNode } | { list: unknown[]; order: string } | { page: PageData };

/** The text of a snapshot. The state's long maps and lists are left holding only what that text does. */
export function saveState(state: unknown, writable: WritablePages): string {
  function toData(instance: object): Data {
    if (instance instanceof SavedPage) return { page: instance.data };
    if (instance instanceof LongList)
      return { list: saveList(instance, writable), order: orderNamed(instance.order.name).name };
    if (!(instance instanceof LongMap)) return unknownClass(instance);
    const map = saveMap(instance as LongMap<object>, writable);
    return map ? { map } : null;
  }
  return encode(state, { toData });
}

export function loadState(text: string, pages: Pages): unknown {
  function fromData(given: unknown): object {
    const data = given as Data;
    if (data === null) return new LongMap();
    if ('map' in data) return new LongMap(new SavedMap(data.map, pages));
    return 'page' in data ? new SavedPage(data.page, pages) : new LongList(orderNamed(data.order), data.list);
  }
  return decode(text, { fromData });
}

/** A copy that can be changed by itself. It shares the pages. */
export function copyOfState<State>(state: State): State {
  const copies: object[] = [];
  const text = encode(state, {
    toData: (long) =>
      copies.push(long instanceof LongMap || long instanceof LongList ? long.copy() : unknownClass(long)) - 1,
  });
  return decode(text, { fromData: (index) => copies[index as number] as object }) as State;
}

function orderNamed(name: string): ListOrder<unknown> {
  const order = ORDERS.find((each) => each.name === name);
  if (!order) throw new TypeError(`The order "${name}" is not among those that a snapshot knows.`);
  return order;
}
