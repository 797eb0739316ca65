import { createHash } from 'node:crypto';
import type { Overwrite } from './schemas.js';

const MAX_LISTED = 1000;

/** Whose values they are, and of which day. */
export type Subject = Partial<Pick<Overwrite, 'product_id' | 'subject_id' | 'name' | 'date'>>;

type Value = string | number | boolean | readonly string[] | null | undefined;
type Values<Of> = { readonly [Name in keyof Of]?: Value };

/** The columns in which a stored record differs from its successor. A new record overwrites nothing. */
export function overwritesIn<Of extends Values<Of>>(
  { product_id = null, subject_id = null, name = null, date = null }: Subject,
  before: Values<Of> | undefined,
  after: Of,
): Overwrite[] {
  if (!before) return [];
  return (Object.keys(after) as (keyof Of & string)[]).flatMap((column) => {
    const [old_value, new_value] = [textOf(before[column]), textOf(after[column])];
    return old_value === new_value
      ? []
      : [{ product_id, subject_id, name, date, column, old_value, new_value }];
  });
}

function textOf(value: Value): string | null {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return [value ?? []].flat().join('; ') || null;
}

/** The stored values that a file would replace. It lists the first, and its digest covers all. */
export class Overwrites {
  readonly listed: Overwrite[] = [];
  count = 0;
  readonly #hash = createHash('sha256');

  /** The same file must add them in the same order. */
  add(some: readonly Overwrite[]): void {
    for (const each of some) {
      this.#hash.update(JSON.stringify(each));
      if (++this.count <= MAX_LISTED) this.listed.push(each);
    }
  }

  digest(): string {
    return this.#hash.copy().digest('hex');
  }
}
