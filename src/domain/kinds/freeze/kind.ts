import { placeOf, type AccountState } from '../../account/account.js';
import { holdBack, positionOf } from '../../account/fold.js';
import { negated } from '../../decimal.js';
import { defaultsFiller, parse } from '../../fields.js';
import type { UndoLog } from '../../undo-log.js';
import type { Shares } from '../../units.js';
import { dataIn, type Kind, type Outcome } from '../kind.js';
import { freezeShares, releaseShares } from './decide.js';
import {
  freezeSchema,
  type Freeze,
  type FreezeEvent,
  type FreezeRequest,
  type FreezeState,
} from './events.js';

type FreezeCommand =
  | { readonly type: 'FreezeShares'; readonly request: FreezeRequest }
  | { readonly type: 'ReleaseShares'; readonly freezeId: string };

const withDefaults = defaultsFiller(freezeSchema);

export const freezeKind: Kind<FreezeCommand, FreezeEvent, FreezeState | undefined> = {
  commands: {
    FreezeShares: (account, { request }, context) => freezeShares(account, request, context),
    ReleaseShares: (account, { freezeId }) => releaseShares(account, freezeId),
  },
  events: {
    SharesFrozen: {
      postings: null,
      evolve: (account, freeze, undo) => record(account, inForce(freeze), freeze.qty, undo),
      command: (freeze) => ({ type: 'FreezeShares', request: parse(freezeSchema.strip(), freeze) }),
      audit: (freeze) => ['shares_frozen', freeze],
      upcast: withDefaults,
    },
    SharesReleased: {
      postings: null,
      evolve: (account, { freeze }, undo, decision) =>
        record(account, released(freeze, decision), negated(freeze.qty), undo),
      command: ({ freeze }) => ({ type: 'ReleaseShares', freezeId: freeze.freeze_id }),
      audit: ({ freeze }) => ['shares_released', freeze],
      upcast: ({ freeze }) => ({ freeze: withDefaults(freeze) }),
    },
  },
  result(outcome) {
    const stored = dataIn<FreezeEvent>(outcome.events, 'SharesFrozen', 'SharesReleased');
    return stored && ('freeze' in stored ? released(stored.freeze, outcome) : inForce(stored));
  },
  sheet: null,
};

function inForce(freeze: Freeze): FreezeState {
  return { ...freeze, released_at: null, released_by: null };
}

function released(freeze: Freeze, { at, actor }: Outcome<unknown>): FreezeState {
  return { ...freeze, released_at: at, released_by: actor };
}

function record(account: AccountState, freeze: FreezeState, qty: Shares, undo: UndoLog): void {
  undo.set(account.records.freezes, freeze.freeze_id, freeze);
  holdBack(positionOf(account, placeOf(freeze)), 'frozen', qty, undo);
}
