import { z } from 'zod';
import type { Message } from '../messages/message.js';
import { packed, packedIn } from '../messages/packed.js';
import { field } from './wording.js';

const TYPES: Readonly<Record<string, () => Message>> = {
  string: field.text,
  number: field.number,
  int: field.wholeNumber,
  boolean: field.boolean,
  array: field.list,
  tuple: field.list,
  object: field.object,
  record: field.object,
};

/** What `worded` puts beside a text, in the schema of an answer. */
export const messageSchema = z
  .object({
    key: z.string().describe('Names the message in every language, and never changes.'),
    params: z
      .record(z.string(), z.unknown())
      .describe('What the message quotes. A value may be another message.'),
  })
  .meta({
    id: 'Message',
    description: 'A message as a key and parameters, for a client that has words of its own.',
  }) as unknown as z.ZodType<Message>;

/** A message where Zod takes one. `reasonOfIssue` gives it back. */
export function issueText(message: Message): string {
  return packed(message);
}

/** What is wrong, whether the schema gave its own message or left it to Zod. */
export function reasonOfIssue(issue: z.core.$ZodIssue): Message {
  const own = packedIn(issue.message);
  if (own) return own;

  switch (issue.code) {
    case 'invalid_type':
      return issue.message.endsWith('undefined')
        ? field.required()
        : (TYPES[issue.expected] ?? field.invalid)();
    case 'too_small':
      return tooSmall(issue);
    case 'too_big':
      return tooBig(issue);
    case 'invalid_value':
      return field.oneOf({ choices: issue.values.map(String) });
    case 'invalid_union':
      return 'options' in issue && issue.options
        ? field.oneOf({ choices: issue.options.map(String) })
        : field.invalid();
    case 'invalid_format':
      return issue.format === 'regex' ? field.invalid() : field.format({ format: issue.format });
    case 'unrecognized_keys':
      return field.unknown();
    default:
      return field.invalid();
  }
}

function tooSmall({ origin, minimum, inclusive }: z.core.$ZodIssueTooSmall): Message {
  const limit = Number(minimum);
  if (origin === 'string') return limit === 1 ? field.empty() : field.tooShort({ limit });
  if (origin === 'array') return field.tooFew({ limit });
  return inclusive ? field.atLeast({ limit }) : field.above({ limit });
}

function tooBig({ origin, maximum, inclusive }: z.core.$ZodIssueTooBig): Message {
  const limit = Number(maximum);
  if (origin === 'string') return field.tooLong({ limit });
  if (origin === 'array') return field.tooMany({ limit });
  return inclusive ? field.atMost({ limit }) : field.below({ limit });
}
