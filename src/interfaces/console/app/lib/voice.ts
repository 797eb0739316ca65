import type { Language } from '../../../../messages/message.js';
import type { Voice } from '../../../../messages/render.js';
import '../../../all-messages.js';
import { FIELD_LABELS } from './field-labels.js';
import { t, word } from './language.js';

/** It follows the switch of language, so that a message on the page is said anew when the page is drawn again. */
export const VOICE: Voice = {
  place: 'console',
  get language(): Language {
    return t('en', 'zh') as Language;
  },
  nameOf: labelOf,
};

/** A path such as `ratios.PROD-1` gives the label of its first part, and then the rest. */
export function labelOf(path: string): string {
  const [field = path, ...rest] = path.split('.');
  return [word(FIELD_LABELS, field), ...rest].join(' ');
}
