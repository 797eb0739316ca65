import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { keyField, nameField, parse } from '../domain/fields.js';

/** Who asks. Both reach the events, the audit log and the structured log. */
export interface Caller {
  readonly actor: string;
  readonly traceId: string;
}

const callerSchema = z.object({
  actor: nameField.default('library'),
  traceId: keyField.default(newTraceId),
});

/** Checks a caller, so that its events are sure to fit the tables, and fills in what it leaves out. */
export function callerOf(given: Partial<Caller> = {}): Caller {
  return parse(callerSchema, given);
}

/** Starts with the time, so that the audit log's index of trace ids grows at its end. */
export function newTraceId(): string {
  return `${Date.now().toString(36)}-${randomUUID().slice(19)}`;
}
