import { chooseMethod, give, type Choosing } from './actions.js';
import { adjust, type Adjusting } from './adjustments.js';
import { seenAt } from './clock.js';
import { followClosures, redateDividend } from './closures.js';
import { givenOn } from './entitlement.js';
import { freeze, release, type Freezing } from './freezes.js';
import { carry } from './income.js';
import type { Market } from './market.js';
import { cancel, confirm, expire } from './orders.js';
import { place, type Placing } from './placing.js';
import { reverse } from './reversals.js';
import { refuse } from './state.js';
import type { Account, Debited, Group, Holding, Status, Transfer, Verdict } from './state.js';
import { setStatus } from './status.js';
import { noteArrival, receive, send } from './transfers.js';
import { holdingsView, lotsView } from './views.js';

type GroupRule = (account: Account, market: Market, group: Group, now: number) => Verdict;

const GROUP_RULES = {
  cancel,
  confirm,
  expire,
  reverse,
  'follow closures': followClosures,
  'read group': (_account, _market, { result }) => ({ answer: result }),
} satisfies Record<string, GroupRule>;

export type Command =
  | ({ readonly type: 'trade' } & Placing)
  | ({ readonly type: 'freeze' } & Freezing)
  | ({ readonly type: 'adjust' } & Adjusting)
  | { readonly type: 'release' | keyof typeof GROUP_RULES; readonly name: string }
  | ({ readonly type: 'choose method' } & Choosing)
  | ({ readonly type: 'give' | 'redate dividend' | 'carry'; readonly day: number } & Holding)
  | { readonly type: 'set status'; readonly status: Status }
  | { readonly type: 'transfer'; readonly transfer: Transfer }
  | { readonly type: 'receive' | 'note arrival'; readonly debited: Debited }
  | { readonly type: 'read holdings' }
  | { readonly type: 'read lots' };

/** What a ledger with one thread and no faults would do. It shares no code with the real one. */
export function model(stored: Account, market: Market, command: Command, now: number): Verdict {
  const account = seenAt(stored, now);
  switch (command.type) {
    case 'trade':
      return place(account, market, command, now);
    case 'freeze':
      return freeze(account, command);
    case 'release':
      return release(account, command.name);
    case 'adjust':
      return adjust(account, market, command, now);
    case 'choose method':
      return chooseMethod(account, command);
    case 'give':
      return give(account, market, command, command.day);
    case 'redate dividend':
      return redateDividend(account, market, givenOn(account, command, command.day)!);
    case 'carry':
      return carry(account, market, command, command.day);
    case 'set status':
      return setStatus(account, market, command.status);
    case 'transfer':
      return send(account, market, command.transfer);
    case 'receive':
      return receive(account, command.debited);
    case 'note arrival':
      return noteArrival(account, command.debited);
    case 'read holdings':
      return { answer: holdingsView(account, market, now) };
    case 'read lots':
      return { answer: lotsView(account) };
  }
  const group = account.groups.get(command.name);
  return group ? GROUP_RULES[command.type](account, market, group, now) : refuse('GROUP_NOT_FOUND');
}
