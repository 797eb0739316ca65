import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Part of a list that is too long to hold as objects. A million orders take about 40 MB so, and otherwise 500. */
export class CompressedPage<Item> {
  readonly #bytes: Buffer;

  constructor(items: readonly Item[]) {
    // A copy, since zlib's result is a slice of a larger buffer.
    this.#bytes = Buffer.from(deflateRawSync(JSON.stringify(items), { level: 1 }));
  }

  items(): Item[] {
    return JSON.parse(inflateRawSync(this.#bytes).toString()) as Item[];
  }
}
