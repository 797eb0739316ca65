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

/** The worded fields of one object, each with a function that says it in a voice. */
export function wordedFieldsOf(holder: object): [name: string, say: (voice: Voice) => string | string[]][] {
  return Object.entries(holder).flatMap(([name, said]: [string, Param]) =>
    name.endsWith(SUFFIX) && [said].flat().every(isMessage) && canRender(said)
      ? [[name.slice(0, -SUFFIX.length), (voice: Voice) => textOf(said as Message, voice)]]
      : [],
  );
}

/** A copy of JSON data in which every worded field, however deep, is said in a voice. */
export function reword<Value>(value: Value, voice: Voice): Value {
  if (Array.isArray(value)) return value.map((item: unknown) => reword(item, voice)) as Value;
  if (typeof value !== 'object' || value === null || 'toJSON' in value) return value;
  return Object.fromEntries([
    ...Object.entries(value).map(([name, part]: [string, unknown]) => [name, reword(part, voice)]),
    ...wordedFieldsOf(value).map(([name, say]) => [name, say(voice)]),
  ]) as Value;
}

function textOf(said: Message | readonly Message[], voice?: Voice): string | string[] {
  return 'key' in said ? render(said, voice) : said.map((message) => render(message, voice));
}
