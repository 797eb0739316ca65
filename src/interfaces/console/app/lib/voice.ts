import { explanationOf, type Explained } from '../../../../domain/explanation.js';
import type { Language } from '../../../../messages/message.js';
import { render, type Voice } from '../../../../messages/render.js';
import '../../../all-messages.js';
import { FIELD_LABELS } from './field-labels.js';
import { figure } from './format.js';
import { FUND_NAMES, withId } from './known-names.js';
import { t, word } from './language.js';

const FUND = /^((from_|to_)?product_id|other_id)$/;
/** Other parameters may quote what the user wrote, which must stay as it was. */
const QUANTITY =
  /(qty|amount|free|frozen|held|requested|wanted|remaining|needed|shortfall|minimum|limit|fee|cost|net|outstanding)$/;

/** It follows the switch of language, so that a message on the page is said anew when the page is drawn again. */
export const VOICE: Voice = {
  place: 'console',
  get language(): Language {
    return t('en', 'zh') as Language;
  },
  nameOf: labelOf,
  show(param, text) {
    if (FUND.test(param)) return withId(FUND_NAMES.get(text), text);
    return QUANTITY.test(param) && /^-?\d+\.\d\d$/.test(text) ? figure(text) : text;
  },
};

/** The reason that an event stores. */
export function reasonIn(event: Explained): string {
  return render(explanationOf(event), VOICE);
}

/** A path such as `ratios.PROD-1` gives the label of its first part, and then the rest. */
export function labelOf(path: string): string {
  const [field = path, ...rest] = path.split('.');
  return [word(FIELD_LABELS, field), ...rest].join(' ');
}
