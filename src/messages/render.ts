import { WORDINGS } from './define.js';
import { isMessage, type Language, type Message, type Param, type Place, type Wording } from './message.js';
import { REMEDIES } from './remedies.js';

/** How one reader is spoken to. */
export interface Voice {
  readonly language: Language;
  readonly place: Place;
  /** The place's own name for a field, such as an option or a label. */
  readonly nameOf?: (field: string) => string | undefined;
  /** The place's own way to show a parameter that is text, such as a fund's id with its name. */
  readonly show?: (param: string, text: string) => string;
}

const PLAIN_ENGLISH: Voice = { language: 'en', place: 'library' };
const FIELD_KEY = 'field';
const HOLE = /( ?)\{([#>]?)(\w+)([;.]?)(?:\|([^|}]+)\|([^}]+))?\}/g;

const HAN = /\p{Script=Han}/u;

const SEPARATORS: Record<Language, Record<string, string>> = {
  en: { '': ', ', ';': '; ', '.': ' ' },
  zh: { '': '、', ';': '；', '.': '' },
};

/** A field whose name is known only at run time. */
export function fieldNamed(name: string): Message {
  return { key: FIELD_KEY, params: { name } };
}

/** Whether this release has words for a message and for all that it holds. A later one may have stored it. */
export function canRender(value: Param): boolean {
  if (Array.isArray(value)) return value.every(canRender);
  if (!isMessage(value)) return value === null || typeof value !== 'object';
  return (value.key === FIELD_KEY || WORDINGS.has(value.key)) && Object.values(value.params).every(canRender);
}

export function render({ key, params }: Message, voice: Voice = PLAIN_ENGLISH): string {
  if (key === FIELD_KEY) return nameOf(textOf(params.name ?? null, '', voice), voice);
  const wording = WORDINGS.get(key);
  return wording ? fill(wording, params, voice) : key;
}

function nameOf(field: string, voice: Voice): string {
  return voice.nameOf?.(field) ?? field;
}

function fill(wording: Wording, params: Message['params'], voice: Voice): string {
  const [english, chinese] = 'cli' in wording ? (wording[voice.place] ?? wording.cli) : wording;
  const template = voice.language === 'zh' ? chinese : english;

  function filled(
    hole: string,
    ...parts: [string, string, string, string, string?, string?, number?]
  ): string {
    const [space, sign, name, list, one, many, offset] = parts;
    if (sign === '#') {
      const [before, after] = [template.slice(0, offset), template.slice((offset ?? 0) + hole.length)];
      return space + setApart(nameOf(name, voice), space ? '' : before, after);
    }
    if (sign === '>') {
      const remedy = fill(REMEDIES[name as keyof typeof REMEDIES], params, voice);
      const startsSentence = /(^|\.)$/.test(template.slice(0, offset));
      return space + (startsSentence ? remedy.charAt(0).toUpperCase() + remedy.slice(1) : remedy);
    }
    const value = params[name] ?? null;
    const shown = typeof value === 'string' && voice.show ? voice.show(name, value) : value;
    const text = textOf(shown, list, voice) + (one ? ` ${value === 1 ? one : many}` : '');
    return text && space + text;
  }

  return template.replace(HOLE, filled);
}

/** A name in Latin letters gets a space wherever it would touch Chinese. */
function setApart(name: string, before: string, after: string): string {
  if (HAN.test(name)) return name;
  return `${HAN.test(before.slice(-1)) ? ' ' : ''}${name}${HAN.test(after.slice(0, 1)) ? ' ' : ''}`;
}

function textOf(value: Param, list: string, voice: Voice): string {
  if (value === null) return '';
  if (typeof value !== 'object') return String(value);
  if ('key' in value) return render(value, voice);
  return value.map((item) => textOf(item, '', voice)).join(SEPARATORS[voice.language][list]);
}
