import type { Problem } from '../findings.js';

/** Each leaf at which two JSON values differ. The order of keys does not count. */
export function* differences(recorded: unknown, expected: unknown, field: string): Generator<Problem> {
  if (recorded === expected) return;
  if (!isTree(recorded) || !isTree(expected) || Array.isArray(recorded) !== Array.isArray(expected)) {
    yield { field, recorded, expected };
    return;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(recorded)])) {
    const path = Array.isArray(expected) ? `${field}[${key}]` : `${field}.${key}`;
    yield* differences(recorded[key], expected[key], path);
  }
}

function isTree(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
