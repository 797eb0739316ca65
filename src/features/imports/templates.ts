import { z } from 'zod';
import { messageSchema } from '../../domain/issues.js';
import type { Language, Message } from '../../messages/message.js';
import { worded } from '../../messages/worded.js';
import type { Columns } from './sheet/columns.js';

type Notes<Name extends string> = Readonly<Partial<Record<Name, Message>>>;

/** What someone who fills in a kind of file has to know, besides what its columns say of themselves. */
export interface Guide<Name extends string = string> {
  readonly about: Message;
  /** Columns that the reader can do without, but that most files or rows need. Each says when. */
  readonly conditional?: Notes<Name>;
  /** Columns of other systems' layouts. They are read, and the template leaves them out. */
  readonly variants?: Notes<Name>;
  readonly notes?: Notes<Name>;
}

const NEEDS = ['required', 'conditional', 'optional'] as const;
const text = z.string();

export const templateSchema = z.object({
  kind: text.describe('The kind of file.'),
  about: text.describe('What a row is.'),
  about_i18n: messageSchema,
  columns: z
    .array(
      z.object({
        name: text.describe('Its English header.'),
        chinese: text.describe('Its Chinese header.'),
        other_headers: z.array(text).describe('Further headers under which it is found.'),
        need: z.enum(NEEDS).describe('The note of a `conditional` column says when it is needed.'),
        in_template: z.boolean().describe("False for a column that only other systems' files have."),
        choices: z.array(text).nullable().describe('Its values, if it has only a few.'),
        takes: text.describe('What its cells may hold.'),
        takes_i18n: messageSchema,
        note: text.nullable().describe('What else to know about it, such as its default.'),
        note_i18n: messageSchema.nullable(),
      }),
    )
    .describe('Those that are needed come first.'),
});

export type Template = z.output<typeof templateSchema>;

/** Describes the very columns that the reader uses. */
export function describeFile(kind: string, file: { columns: Columns; guide: Guide }): Template {
  const { about, conditional = {}, variants = {}, notes = {} } = file.guide;
  const columns = Object.entries(file.columns).map(([name, { type, required, alternative, aliases }]) => {
    const [chinese = name, ...other_headers] = aliases;
    return {
      name,
      chinese,
      other_headers,
      need: required || alternative ? NEEDS[0] : name in conditional ? NEEDS[1] : NEEDS[2],
      in_template: !(name in variants),
      choices: type.choices ? [...type.choices] : null,
      ...worded({ takes: type.takes, note: conditional[name] ?? variants[name] ?? notes[name] ?? null }),
    };
  });
  const optionalLast = columns.toSorted(
    (a, b) => Number(a.need === 'optional') - Number(b.need === 'optional'),
  );
  return { kind, ...worded({ about }), columns: optionalLast };
}

/** A template is its header alone, since an example row could be imported by mistake. */
export function templateHeader({ columns }: Template, language: Language): string[] {
  return columns
    .filter((column) => column.in_template)
    .map(({ name, chinese, need }) => {
      const [header, mark] = language === 'zh' ? [chinese, '（必填）'] : [name, ' (required)'];
      return need === 'required' ? header + mark : header;
    });
}
