import { z } from 'zod';
import type { Message } from '../messages/message.js';
import { isoInstant, type Instant } from './dates.js';
import { decimal, padded } from './decimal.js';
import { validationFailed, type FieldProblem } from './errors.js';
import { issueText, reasonOfIssue } from './issues.js';
import {
  DIRECT,
  type CustomerId,
  type DistributorId,
  type Money,
  type Nav,
  type ProductId,
  type Rate,
  type Shares,
} from './units.js';
import { field } from './wording.js';

/** A number with more digits than this may not be the one that its sender wrote. */
const EXACT_FLOAT_DIGITS = 15;

type Field<Figure> = z.ZodType<Figure, string | number>;

interface DecimalBounds {
  readonly maxPlaces: number;
  readonly printedPlaces: number;
  readonly expected: Message;
  readonly accepts: (value: ReturnType<typeof decimal>) => boolean;
}

/** Takes a decimal as a string or a number, and gives its one canonical spelling. */
function decimalField(bounds: DecimalBounds): Field<string> {
  const message = issueText(field.decimal({ range: bounds.expected, places: bounds.maxPlaces }));
  const error = (issue: { input: unknown }): string =>
    issue.input === undefined ? issueText(field.required()) : message;
  return z.union([z.string(), z.number()], { error }).transform((input, context) => {
    const text = String(input);
    if (/^-?\d{1,20}(\.\d{1,20})?$/.test(text)) {
      const value = decimal(text);
      const exact = typeof input === 'string' || value.precision() <= EXACT_FLOAT_DIGITS;
      if (exact && value.decimalPlaces() <= bounds.maxPlaces && bounds.accepts(value)) {
        return padded(value, bounds.printedPlaces);
      }
    }
    context.issues.push({ code: 'custom', message, input });
    return z.NEVER;
  });
}

const cents = (expected: Message, accepts: DecimalBounds['accepts']): Field<string> =>
  decimalField({ maxPlaces: 2, printedPlaces: 2, expected, accepts });

const fraction = (expected: Message, accepts: DecimalBounds['accepts']): Field<string> =>
  decimalField({ maxPlaces: 6, printedPlaces: 4, expected, accepts });

const TRILLION = decimal('1000000000000');

export const amountField: Field<Money> = cents(
  field.positiveBelow({ limit: '10^12' }),
  (v) => !v.isZero() && v.isPos() && v.lt(TRILLION),
);
export const sharesField = amountField as Field<string> as Field<Shares>;
export const amountOrZeroField = cents(
  field.zeroToBelow({ limit: '10^12' }),
  (v) => v.gte(0) && v.lt(TRILLION),
);
export const signedQtyField: Field<Shares> = cents(
  field.nonZeroWithin({ limit: '10^12' }),
  (v) => !v.isZero() && v.abs().lt(TRILLION),
);
export const rateField: Field<Rate> = fraction(field.zeroToBelow({ limit: 1 }), (v) => v.gte(0) && v.lt(1));
export const proportionField: Field<Rate> = fraction(field.zeroTo({ limit: 1 }), (v) => v.gte(0) && v.lte(1));
export const ratioField: Field<Rate> = fraction(field.positiveUpTo({ limit: 1 }), (v) => v.gt(0) && v.lte(1));
export const navField: Field<Nav> = decimalField({
  maxPlaces: 4,
  printedPlaces: 4,
  expected: field.positiveBelow({ limit: '10^6' }),
  accepts: (v) => v.gt(0) && v.lt(1_000_000),
});

export const perShareField: Field<Money> = decimalField({
  maxPlaces: 8,
  printedPlaces: 4,
  expected: field.positiveBelow({ limit: '10^6' }),
  accepts: (v) => v.gt(0) && v.lt(1_000_000),
});
export const splitRatioField: Field<Rate> = decimalField({
  maxPlaces: 9,
  printedPlaces: 4,
  expected: field.positiveUpTo({ limit: '10,000' }),
  accepts: (v) => v.gt(0) && v.lte(10_000),
});
export const incomeField: Field<Money> = decimalField({
  maxPlaces: 4,
  printedPlaces: 4,
  expected: field.within({ limit: '10,000' }),
  accepts: (v) => v.abs().lt(10_000),
});

/** For settings, which come as text. */
export function wholeNumber(min: number, max: number): z.ZodNumber {
  return z.coerce.number().int().min(min).max(max) as z.ZodNumber;
}

/** Customers, products, lots, adjustments and watch-list entries. */
export const idField = z.string().regex(/^[A-Za-z0-9._-]{1,32}$/, issueText(field.id({ limit: 32 })));

export const customerIdField: z.ZodType<CustomerId, string> = idField;
export const productIdField: z.ZodType<ProductId, string> = idField;
export const distributorIdField: z.ZodDefault<z.ZodType<DistributorId, string>> = idField.default(DIRECT);

/** Idempotency keys and trace ids. */
export const keyField = z.string().regex(/^[A-Za-z0-9._-]{1,64}$/, issueText(field.id({ limit: 64 })));

export const dateField = z.iso
  .date(issueText(field.date()))
  .refine((date) => date >= '1900' && date < '3000', issueText(field.years()));

const TIME_EXPECTED = issueText(field.instant());

/** A time without an offset is in Shanghai, and a date alone stands for the start of its day. */
export const instantField: z.ZodType<Instant, string> = z
  .string(TIME_EXPECTED)
  .overwrite((text) => (text.length === 10 ? `${text}T00:00` : text.replace(' ', 'T')))
  .pipe(z.iso.datetime({ offset: true, local: true, error: TIME_EXPECTED }))
  .refine((text) => text >= '1900' && text < '3000', issueText(field.years()))
  .transform((text) => isoInstant(Date.parse(/(Z|[+-]\d\d:\d\d)$/.test(text) ? text : `${text}+08:00`)));

/** Lone surrogates are replaced, because MySQL cannot store them. */
function textField(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1)
    .refine(
      (text) => text.length <= maxLength || (text.length <= 2 * maxLength && [...text].length <= maxLength),
      issueText(field.tooLong({ limit: maxLength })),
    )
    .overwrite((text) => text.toWellFormed());
}

export const nameField = textField(200);
export const noteField = textField(4000);

/** The parsed value, or `VALIDATION_FAILED` naming each field that is wrong. */
export function parse<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw validationFailed(...result.error.issues.flatMap(problemsOf).slice(0, 50));
}

function problemsOf(issue: z.core.$ZodIssue): FieldProblem[] {
  const at = (path: PropertyKey[]): string => path.map(String).join('.').slice(0, 100) || 'body';
  const paths =
    issue.code === 'unrecognized_keys' ? issue.keys.map((key) => [...issue.path, key]) : [issue.path];
  return paths.map((path) => ({ field: at(path), message: reasonOfIssue(issue) }));
}

/**
 * Gives a stored request the defaults of the fields that its schema has gained since. A default is therefore part
 * of every earlier request, and must never change.
 */
export function defaultsFiller({ shape }: z.ZodObject): <Request extends object>(stored: Request) => Request {
  const defaults = Object.entries(shape).flatMap(([name, schema]) => {
    const { data } = z.safeParse(schema as z.ZodType, undefined);
    return data === undefined ? [] : [[name, data] as const];
  });
  return (stored) =>
    defaults.every(([name]) => name in stored) ? stored : { ...Object.fromEntries(defaults), ...stored };
}
