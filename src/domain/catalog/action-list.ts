import { compareText } from '../sorted.js';
import type { ActionTerms, CatalogEvent, Declaration } from './events.js';

/** A dividend or a split, and how far it has come. */
export type Action = Declaration & { readonly terms?: ActionTerms; readonly isFinished?: boolean };

export type RecordedAction = Action & { readonly terms: ActionTerms };

export function withAction(actions: readonly Action[], { type, data }: CatalogEvent): readonly Action[] {
  switch (type) {
    case 'ActionDeclared':
    case 'ActionRecorded': {
      const action = 'terms' in data ? { ...data.action, terms: data.terms } : data.action;
      const others = actions.filter(({ ex_date }) => ex_date !== action.ex_date);
      return [...others, action].sort((a, b) => compareText(a.ex_date, b.ex_date));
    }
    case 'ActionWithdrawn':
      return actions.filter(({ ex_date }) => ex_date !== data.ex_date);
    case 'ActionFinished':
      return actions.map((each) => (each.ex_date === data.ex_date ? { ...each, isFinished: true } : each));
    default:
      return actions;
  }
}

export function isRecorded(action: Action): action is RecordedAction {
  return action.terms !== undefined;
}

export function declarationOf({ terms, isFinished, ...declaration }: Action): Declaration {
  return declaration;
}
