import { DESCRIPTIONS } from './descriptions.js';

/** The little of JSON Schema that is read here. */
interface Schema {
  type?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  description?: string;
  examples?: unknown[];
  properties?: Record<string, Schema>;
}

/** By the ending of a field's name. Without these, the reference page makes up text for the answers that it shows. */
const SAMPLES: readonly (readonly [RegExp, string])[] = [
  [
    /(date|_on|as_of|^from|^to|(?<!posted)_through|income_from|(confirmed|assessed|expires)_at)$/,
    '2026-03-02',
  ],
  [/(^at|_at|_until|_since|posted_through)$/, '2026-03-02T02:00:00.000Z'],
  [/customer_id$/, 'CUST-1001'],
  [/product_id$/, 'PROD-110022'],
  [/distributor_id$/, 'direct'],
  [/(group_id|correlationId)$/, 'CNV-CUST-1001-eba8f14be08d156e4317'],
  [/(request|trace)_id$/, 'a-1'],
  [/nav$/, '1.0300'],
  [/(rate|pct)$/, '0.0050'],
  [/(ratio|discount)$/, '1.0000'],
  [/(fee|fee_to_fund|saving)$/, '5.00'],
  [/(qty|amount|cash|paid|value|income|payable|receivable|net|cost)$/, '1000.00'],
];

export function descriptionOf(name: string, path: string, parent?: string): string | undefined {
  if (name.endsWith('_i18n'))
    return `\`${name.replace('_i18n', '')}\` as a key and parameters, in no language.`;
  const segments = path.split('/');
  const paths = segments.map((_segment, index) => segments.slice(0, segments.length - index).join('/'));
  const keys = [`${parent}.${name}`, ...paths.map((each) => `${each} ${name}`), name];
  return keys.map((key) => DESCRIPTIONS[key]).find(Boolean);
}

/** Gives every field in a part of the document its description, and a sample if it is text. */
export function annotate(part: unknown, path = '', parent?: string): void {
  if (typeof part !== 'object' || part === null) return;
  const { properties = {}, examples, ...rest } = part as Schema;
  for (const [name, field] of Object.entries(properties)) {
    field.description ??= descriptionOf(name, path, parent);
    const isText = (field.anyOf ?? [field]).some((each) => each.type === 'string' && !each.enum);
    const sample = isText && SAMPLES.find(([ending]) => ending.test(name))?.[1];
    if (sample) field.examples ??= [sample];
    annotate(field, path, name);
  }
  for (const inner of Object.values(rest)) annotate(inner, path, parent);
}
