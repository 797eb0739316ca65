import { z } from 'zod';
import { HOLDER_TYPES, type HolderType } from '../../catalog/events.js';
import type { IsoDate } from '../../dates.js';
import type { EventsOf } from '../../decision.js';
import { dateField, nameField } from '../../fields.js';
import { issueText } from '../../issues.js';
import { say } from './wording.js';

export const CUSTOMER_RISK_LEVELS = ['C1', 'C2', 'C3', 'C4', 'C5'] as const;
export type CustomerRiskLevel = (typeof CUSTOMER_RISK_LEVELS)[number];

export const DEFAULT_HOLDER_TYPE: HolderType = 'individual';

/** A field that is left out keeps its stored value. */
export const customerSchema = z
  .strictObject({
    name: nameField.optional(),
    risk_level: z.enum(CUSTOMER_RISK_LEVELS).optional(),
    risk_expires_at: dateField.optional(),
    assessed_at: dateField.optional(),
    holder_type: z.enum(HOLDER_TYPES).optional(),
  })
  .refine((input) => (input.risk_level === undefined) === (input.risk_expires_at === undefined), {
    path: ['risk_expires_at'],
    message: issueText(say.levelAndExpiry()),
  })
  .refine((input) => input.assessed_at === undefined || input.risk_level !== undefined, {
    path: ['assessed_at'],
    message: issueText(say.needsLevel()),
  });

export type CustomerChange = z.output<typeof customerSchema>;

export interface Customer {
  readonly name: string;
  readonly risk_level: CustomerRiskLevel | null;
  readonly risk_expires_at: IsoDate | null;
  readonly assessed_at: IsoDate | null;
  readonly holder_type: HolderType;
}

export type CustomerEvent = EventsOf<{ CustomerRegistered: Customer; CustomerUpdated: Customer }>;
