import * as assert from 'uvu/assert';

/** Checks the fields that `expected` names, and no others. */
export function assertHas(actual: object | undefined, expected: object) {
  const fields = Object.keys(expected).map((name) => [name, (actual as Record<string, unknown>)?.[name]]);
  assert.equal(Object.fromEntries(fields), expected);
}
