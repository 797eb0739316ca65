import type { Language, Message } from '../../messages/message.js';
import { render, type Voice } from '../../messages/render.js';
import { invocation, terminal } from './invocation.js';
import '../all-messages.js';

/** The options and arguments that may stand for a field, where the two names differ by more than their spelling. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  client_request_id: 'key',
  from_product_id: 'from',
  to_product_id: 'to',
  from_customer_id: 'from',
  to_customer_id: 'to',
  trade_date: 'date',
  trade_type: 'type',
  ex_date: 'withdraw',
  ratios: 'ratio',
  columns: 'column',
};

export const VOICE: Voice = {
  place: 'cli',
  get language(): Language {
    const { LC_ALL, LC_MESSAGES, LANG } = terminal.env;
    return /^zh/i.test(LC_ALL || LC_MESSAGES || LANG || '') ? 'zh' : 'en';
  },
  nameOf(path) {
    const [field = path] = path.split('.');
    const spelt = field.replace(/_id$/, '').replace(/_|(?=[A-Z])/g, '-');
    const names = [spelt.toLowerCase(), Object.hasOwn(OTHER_NAMES, field) && OTHER_NAMES[field]];
    const option = invocation.command?.options.find((each) => names.includes(each.name()));
    const argument = invocation.command?.registeredArguments.find((each) => names.includes(each.name()));
    return option?.long ?? (argument && `<${argument.name()}>`);
  },
};

export function inWords(message: Message): string {
  return render(message, VOICE);
}
