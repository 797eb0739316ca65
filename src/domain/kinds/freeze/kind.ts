import { freezeClaim, recordFreeze } from '../../account/freezes.js';
import { placeOf } from '../../account/place.js';
import { defaultsFiller, parse } from '../../fields.js';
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
      evolve: (account, freeze, undo) => recordFreeze(account, inForce(freeze), undo),
      claims: (freeze) => [freezeClaim(placeOf(freeze), freeze)],
      command: (freeze) => ({ type: 'FreezeShares', request: parse(freezeSchema.strip(), freeze) }),
      audit: (freeze) => ['shares_frozen', freeze],
      upcast: withDefaults,
    },
    SharesReleased: {
      postings: null,
      evolve: (account, { freeze }, undo, decision) =>
        recordFreeze(account, released(freeze, decision), undo),
      claims: ({ freeze }) => [freezeClaim(placeOf(freeze), { ...freeze, qty: '0.00' })],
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
