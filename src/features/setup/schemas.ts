import { z } from 'zod';
import { messageSchema } from '../../domain/issues.js';
import { IMPORT_KINDS } from '../imports/schemas.js';

const STEPS = [
  'calendar',
  'products',
  'fees',
  'navs',
  'distributors',
  'customers',
  'assessments',
  'holdings',
] as const;

const stepSchema = z.object({
  step: z.enum(STEPS).describe('What the ledger needs.'),
  state: z
    .enum(['done', 'missing', 'partial', 'optional', 'unknown'])
    .describe(
      '`missing` stops every order of some type. `partial` stops those of some funds or coming days. `optional` is not done, and not every ledger needs it.',
    ),
  kind: z.enum(IMPORT_KINDS).describe('The kind of file that brings it.'),
  message: z.string().describe('What is there, or what fails without it.'),
  message_i18n: messageSchema,
});

export const setupSchema = z.object({
  ready: z.boolean().describe('Whether no step is `missing`.'),
  steps: z.array(stepSchema).describe('In the order in which to take them.'),
});

export type Setup = z.output<typeof setupSchema>;
export type SetupStep = z.output<typeof stepSchema>;
