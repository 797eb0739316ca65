import { Decimal, decimal } from '../../domain/decimal.js';

// JSON, with what a folded state needs beyond it. Every array starts with a tag that says what it stands for.

const [LIST, MAP, SET, BIGINT, UNDEFINED, INFINITE, DECIMAL, SAME, INSTANCE] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/** How instances of other classes are written as plain data, and made from it again. */
export interface Classes {
  toData(instance: object): unknown;
  fromData(data: unknown): object;
}

const NO_CLASSES: Classes = { toData: unknownClass, fromData: unknownClass };

export function unknownClass(instance: unknown): never {
  throw new TypeError(`A snapshot cannot hold a ${(instance as object).constructor.name}.`);
}

/** An object that the value holds twice is one object again after `decode`, so a fold may rely on identity. */
export function encode(value: unknown, classes: Pick<Classes, 'toData'> = NO_CLASSES): string {
  if (Number.isFinite(value)) return String(value);
  const places = new Map<object, number>();

  function tagged(tag: number, items: Iterable<unknown>): unknown[] {
    const list: unknown[] = [tag];
    for (const item of items) list.push(walk(item));
    return list;
  }

  /** Most objects hold only text, and need no copy. */
  function fieldsOf(object: Record<string, unknown>): object {
    let copy: Record<string, unknown> | undefined;
    for (const name in object) {
      const field = object[name];
      if (typeof field !== 'string') (copy ??= { ...object })[name] = walk(field);
    }
    return copy ?? object;
  }

  function walk(each: unknown): unknown {
    if (typeof each === 'string' || typeof each === 'boolean' || each === null) return each;
    if (typeof each === 'number') return Number.isFinite(each) ? each : [INFINITE, String(each)];
    if (typeof each === 'bigint') return [BIGINT, String(each)];
    if (each === undefined) return [UNDEFINED];
    if (each instanceof Decimal) return [DECIMAL, each.toFixed()];
    const place = places.get(each);
    if (place !== undefined) return [SAME, place];
    places.set(each, places.size);
    if (Array.isArray(each)) return tagged(LIST, each);
    if (Object.getPrototypeOf(each) === Object.prototype) {
      return fieldsOf(each as Record<string, unknown>);
    }
    if (each instanceof Map) {
      const list: unknown[] = [MAP];
      for (const [key, item] of each) list.push(walk(key), walk(item));
      return list;
    }
    return each instanceof Set ? tagged(SET, each) : [INSTANCE, walk(classes.toData(each))];
  }

  return JSON.stringify(walk(value));
}

export function decode(text: string, classes: Pick<Classes, 'fromData'> = NO_CLASSES): unknown {
  const objects: unknown[] = [];

  function walk(each: unknown): unknown {
    if (typeof each !== 'object' || each === null) return each;
    if (!Array.isArray(each)) {
      const fields = each as Record<string, unknown>;
      objects.push(fields);
      for (const name in fields) if (typeof fields[name] === 'object') fields[name] = walk(fields[name]);
      return fields;
    }
    const tag = each[0] as number;
    if (tag === UNDEFINED) return undefined;
    if (tag === BIGINT) return BigInt(each[1] as string);
    if (tag === INFINITE) return Number(each[1]);
    if (tag === DECIMAL) return decimal(each[1] as string);
    if (tag === SAME) return objects[each[1] as number];
    const place = objects.push(undefined) - 1;
    const items: unknown[] = [];
    for (let index = 1; index < each.length; index++) items.push(walk(each[index]));
    return (objects[place] = built(tag, items));
  }

  function built(tag: number, items: unknown[]): object {
    if (tag === LIST) return items;
    if (tag === SET) return new Set(items);
    if (tag === INSTANCE) return classes.fromData(items[0]);
    const map = new Map();
    for (let index = 0; index < items.length; index += 2) map.set(items[index], items[index + 1]);
    return map;
  }

  return walk(JSON.parse(text));
}
