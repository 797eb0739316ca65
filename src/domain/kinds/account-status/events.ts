import { z } from 'zod';
import type { EventsOf } from '../../decision.js';
import { noteField } from '../../fields.js';

export const ACCOUNT_STATUSES = ['active', 'frozen', 'closed'] as const;
export type AccountStatus = (typeof ACCOUNT_STATUSES)[number];

export const statusChangeSchema = z.strictObject({ status: z.enum(ACCOUNT_STATUSES), reason: noteField });

export type StatusChange = z.output<typeof statusChangeSchema>;
export type StatusEvent = EventsOf<{ AccountStatusSet: StatusChange }>;
