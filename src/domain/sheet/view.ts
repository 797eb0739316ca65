import { z } from 'zod';
import { worded } from '../../messages/worded.js';
import { messageSchema } from '../issues.js';
import type { Section } from './lines.js';

const text = z.string();

const lineSchema = z.object({
  label: text.describe('What the line gives. A line without a `value` is a remark.'),
  label_i18n: messageSchema,
  formula: text.optional().describe('How the value follows from figures that stand above it.'),
  rounding: text.optional().describe('How the formula is rounded. Without it, the value is exact.'),
  rounding_i18n: messageSchema.optional(),
  value: text.optional().describe('The recorded figure, or a date.'),
  role: z
    .enum(['detail', 'outcome'])
    .optional()
    .describe('A `detail` is about the line above it. An `outcome` is what the holder ends up with.'),
});

export const sectionSchema = z.object({
  title: text.describe('What the section works out.'),
  title_i18n: messageSchema,
  product_id: text.optional(),
  lines: z.array(lineSchema).describe('In the order in which they are worked out.'),
});

export type SectionView = z.output<typeof sectionSchema>;

/** A section as callers get it. */
export function sectionView({ title, product_id, lines }: Section): SectionView {
  return {
    ...worded({ title }),
    product_id,
    lines: lines.map(({ label, rounding, ...figures }) => ({
      ...worded({ label }),
      ...(rounding && worded({ rounding })),
      ...figures,
    })),
  };
}
