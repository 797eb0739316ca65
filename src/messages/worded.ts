import { isMessage, type Message, type Param } from './message.js';
import { canRender, render, type Voice } from './render.js';

const SUFFIX = '_i18n';

type Said = Message | readonly Message[] | null | undefined;
type TextOf<Value> = Value extends Message ? string : Value extends readonly Message[] ? string[] : Value;

export type Worded<Fields extends Record<string, Said>> = {
  -readonly [Name in keyof Fields]: TextOf<Fields[Name]>;
} & {
  -readonly [Name in keyof Fields as `${Name & string}_i18n`]: Fields[Name] extends readonly Message[]
    ? Message[]
    : Fields[Name];
};

/** The commonest case: `message` and `message_i18n`. */
export type Told = Worded<{ message: Message }>;

/** For a report or an answer: each field in English, and beside it the message, from which `reword` starts. */
export function worded<const Fields extends Record<string, Said>>(fields: Fields): Worded<Fields> {
  const pairs = Object.entries<Said>(fields).flatMap(([name, said]) => [
    [name, said && textOf(said)],
    [name + SUFFIX, said],
  ]);
  return Object.fromEntries(pairs) as Worded<Fields>;
}

/** Whether some JSON may hold a worded field. It spares the answers that hold none, such as a trade's, all work. */
export function mayBeWorded(json: string): boolean {
  return json.includes(`${SUFFIX}"`);
}

/** Has every worded field in some data, however deep, say its message in a voice whenever it is read. */
export function reword<Value>(value: Value, voice: Voice): Value {
  if (typeof value !== 'object' || value === null) return value;
  for (const [name, part] of Object.entries(value) as [string, Param][]) {
    if (!name.endsWith(SUFFIX)) reword(part, voice);
    else if ([part].flat().every(isMessage) && canRender(part)) {
      const get = (): string | string[] => textOf(part as Message | Message[], voice);
      Object.defineProperty(value, name.slice(0, -SUFFIX.length), {
        get,
        enumerable: true,
        configurable: true,
      });
    }
  }
  return value;
}

function textOf(said: Message | readonly Message[], voice?: Voice): string | string[] {
  return 'key' in said ? render(said, voice) : said.map((message) => render(message, voice));
}
