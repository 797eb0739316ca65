import type { Message } from '../../messages/message.js';
import { list } from './wording.js';

/** The first of some dates or rows, for a warning. */
export function listed(all: readonly (string | number)[], most: number): Message {
  const items = all.slice(0, most);
  return all.length > most ? list.andMore({ items }) : list.all({ items });
}
