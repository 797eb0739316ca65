import { adjust, type Adjusting } from './adjustments.js';
import { followClosures } from './closures.js';
import { freeze, release, type Freezing } from './freezes.js';
import type { Market } from './market.js';
import { cancel, confirm, expire } from './orders.js';
import { place, type Placing } from './placing.js';
import { refuse, type Account, type Group, type Verdict } from './state.js';
import { holdingsView, lotsView } from './views.js';

type GroupRule = (account: Account, market: Market, group: Group, now: number) => Verdict;

const GROUP_RULES = {
  cancel,
  confirm,
  expire,
  'follow closures': followClosures,
  'read group': (_account, _market, { result }) => ({ answer: result }),
} satisfies Record<string, GroupRule>;

export type Command =
  | ({ readonly type: 'trade' } & Placing)
  | ({ readonly type: 'freeze' } & Freezing)
  | ({ readonly type: 'adjust' } & Adjusting)
  | { readonly type: 'release' | keyof typeof GROUP_RULES; readonly name: string }
  | { readonly type: 'read holdings' }
  | { readonly type: 'read lots' };

/** What a ledger with one thread and no faults would do. It shares no code with the real one. */
export function model(account: Account, market: Market, command: Command, now: number): Verdict {
  switch (command.type) {
    case 'trade':
      return place(account, market, command, now);
    case 'freeze':
      return freeze(account, command);
    case 'release':
      return release(account, command.name);
    case 'adjust':
      return adjust(account, market, command, now);
    case 'read holdings':
      return { answer: holdingsView(account, market, now) };
    case 'read lots':
      return { answer: lotsView(account) };
  }
  const group = account.groups.get(command.name);
  return group ? GROUP_RULES[command.type](account, market, group, now) : refuse('GROUP_NOT_FOUND');
}
