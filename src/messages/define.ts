import type { Message, Pair, Param, Wording } from './message.js';
import type { REMEDIES } from './remedies.js';

type Holes<Text, Found = never> = Text extends `${string}{${infer Hole}}${infer Rest}`
  ? Holes<Rest, Found | Hole>
  : Found;

type TextsOf<Words> = Words extends Pair ? Words[number] : TextsOf<NonNullable<Words[keyof Words]>>;

/** The holes that the caller fills, with those of the remedies that are named. */
type OwnHoles<Hole> = Hole extends `#${string}`
  ? never
  : Hole extends `>${infer Name}`
    ? Name extends keyof typeof REMEDIES
      ? Exclude<Holes<TextsOf<(typeof REMEDIES)[Name]>>, `#${string}`>
      : `there is no remedy ${Name}`
    : Hole;

type NameOf<Hole> = Hole extends `${infer Name}|${string}`
  ? Name
  : Hole extends `${infer Name}${';' | '.'}`
    ? Name
    : Hole & string;

type ValueOf<Hole> = Hole extends `${string}|${string}`
  ? number
  : Hole extends `${string}${';' | '.'}`
    ? readonly Message[]
    : Param;

type ParamsOf<Hole, Names extends string = NameOf<Hole>> = {
  readonly [Name in Names]: [Extract<Hole, `${Name}${'|' | ';' | '.'}${string}`>] extends [never]
    ? Param
    : ValueOf<Extract<Hole, `${Name}${'|' | ';' | '.'}${string}`>>;
};

type Maker<Words, Hole = OwnHoles<Holes<TextsOf<Words>>>> = [Hole] extends [never]
  ? () => Message
  : (params: ParamsOf<Hole>) => Message;

type NamesIn<Text> = NameOf<Holes<Text>>;

/** A pair as it is, or else a complaint that the compiler shows. */
type Checked<Words> = Words extends Pair
  ? Words[1] extends ''
    ? 'The Chinese is missing.'
    : [NamesIn<Words[0]>, NamesIn<Words[1]>] extends [NamesIn<Words[1]>, NamesIn<Words[0]>]
      ? Words
      : 'The two languages have different parameters.'
  : { readonly [Place in keyof Words]: Checked<Words[Place]> };

const wordings = new Map<string, Wording>();

/** Every message whose file has been loaded, by key. */
export const WORDINGS: ReadonlyMap<string, Wording> = wordings;

/**
 * Gives a function for each message, which takes its parameters. The key is `area.name`, and never changes.
 *
 * - `{name}` is a parameter: text, a number, another message, or a list, which gets commas.
 * - `{name;}` is a list of clauses, and `{name.}` a list of sentences.
 * - `{count|lot|lots}` is a number with its English noun.
 * - `{#field}` is a field, as the place calls it.
 * - `{>remedy}` is one of `REMEDIES`, which takes its parameters from this message.
 */
export function messages<const Words extends Record<string, Wording>>(
  area: string,
  words: Words & { readonly [Name in keyof Words]: Checked<Words[Name]> },
): { readonly [Name in keyof Words]: Maker<Words[Name]> } {
  const makers = Object.entries<Wording>(words).map(([name, wording]) => {
    const key = `${area}.${name}`;
    if (wordings.has(key)) throw new Error(`Two messages have the key ${key}.`);
    wordings.set(key, wording);
    return [name, (params = {}): Message => ({ key, params })];
  });
  return Object.fromEntries(makers) as never;
}
