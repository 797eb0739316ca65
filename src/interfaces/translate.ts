import { reasonOf } from '../messages/failure.js';
import { isMessage, type Language, type Message } from '../messages/message.js';
import { render } from '../messages/render.js';
import './all-messages.js';

/** The words of an error, or of a field such as `message_i18n`, in a language. */
export function translate(said: Error | Message, language: Language): string {
  return render(isMessage(said) ? said : reasonOf(said), { language, place: 'library' });
}
