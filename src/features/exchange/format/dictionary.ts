import { FIELDS_BY_SHAPE } from './fields.js';

/** Version 20 has the fields and widths of 21. */
export const VERSIONS = ['20', '21', '22'] as const;
export type Version = (typeof VERSIONS)[number];

type Split<Text, By extends string, Found = never> = Text extends `${infer First}${By}${infer Rest}`
  ? Split<Rest, By, Found | First>
  : Found | Text;

/** The words of a list, as a union. */
export type Words<Text> = Exclude<Split<Split<Text, '\n'>, ' '>, ''>;

export function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export type FieldName = Words<(typeof FIELDS_BY_SHAPE)[keyof typeof FIELDS_BY_SHAPE]>;

export interface Field {
  readonly name: FieldName;
  readonly type: 'text' | 'figure';
  readonly bytes: number;
  readonly decimals: number;
}

const BEFORE_22 = dictionaryOf((shapes) => shapes.at(0));
const SINCE_22 = dictionaryOf((shapes) => shapes.at(-1));

/** Finds a field by its name in any case. */
export function fieldOf(version: Version, name: string): Field | undefined {
  return (version === '22' ? SINCE_22 : BEFORE_22).get(name.toLowerCase());
}

function dictionaryOf(pick: (shapes: string[]) => string | undefined): Map<string, Field> {
  const dictionary = new Map<string, Field>();
  for (const [shapes, names] of Object.entries(FIELDS_BY_SHAPE)) {
    const [, letter, bytes, decimals = 0] =
      /^([CN])(\d+)(?:\.(\d+))?$/.exec(pick(wordsOf(shapes)) ?? '') ?? [];
    if (letter === undefined) continue;
    const type = letter === 'N' ? 'figure' : 'text';
    for (const name of wordsOf(names) as FieldName[])
      dictionary.set(name.toLowerCase(), { name, type, bytes: Number(bytes), decimals: Number(decimals) });
  }
  return dictionary;
}
