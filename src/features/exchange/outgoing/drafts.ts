import { randomUUID } from 'node:crypto';
import { mkdir, open, rename, rm, type FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { durably } from '../../../process/durably.js';
import type { FileType } from '../format/layouts.js';
import { dataFileName } from '../format/names.js';
import { shortened } from '../format/text.js';
import { dataFileHead, FILE_END, recordEncoder, type DataHeader, type Values } from '../format/write.js';

const FLUSH_BYTES = 256 * 1024;
const PROSE = ['InvestorName', 'FundName', 'ErrorDetail'] as const;

/** Files under hidden names, which take their own only once all are complete. */
export class Drafts {
  readonly #drafts: { name: string; path: string; handle: FileHandle }[] = [];

  constructor(private readonly folder: string) {}

  /** They are published in the order in which they were started. */
  async start(name: string): Promise<FileHandle> {
    await mkdir(this.folder, { recursive: true });
    const path = join(this.folder, `.${randomUUID()}.draft`);
    const handle = await open(path, 'wx', 0o600);
    this.#drafts.push({ name, path, handle });
    return handle;
  }

  async publish(): Promise<void> {
    for (const { handle } of this.#drafts) await handle.sync();
    for (const { name, path, handle } of this.#drafts) {
      await handle.close();
      await rename(path, join(this.folder, name));
    }
    await durably(this.folder, 'r', () => Promise.resolve());
  }

  async discard(): Promise<void> {
    for (const { path, handle } of this.#drafts) {
      await handle.close();
      await rm(path, { force: true });
    }
  }
}

/** A data file whose count is known only at its end. */
export class DataDraft {
  records = 0;
  readonly name: string;
  readonly #encode: (values: Values<FileType>) => Buffer;
  #lines: Buffer[];

  private constructor(
    private readonly header: DataHeader,
    private readonly handle: FileHandle,
  ) {
    this.name = dataFileName(header);
    this.#encode = recordEncoder(header.version, header.type, this.name);
    this.#lines = [dataFileHead(header, 0)];
  }

  static async start(drafts: Drafts, header: DataHeader): Promise<DataDraft> {
    return new DataDraft(header, await drafts.start(dataFileName(header)));
  }

  async add(values: Values<FileType>): Promise<void> {
    let fitted = values;
    for (const name of PROSE) {
      const text = values[name];
      if (text) fitted = { ...fitted, [name]: shortened(this.header.version, name, text) };
    }
    const line = this.#encode(fitted);
    this.records++;
    if (this.#lines.push(line) * line.length >= FLUSH_BYTES) await this.#flush();
  }

  /** The count has a fixed width, so the header can be written over. */
  async end(): Promise<void> {
    this.#lines.push(FILE_END);
    await this.#flush();
    const head = dataFileHead(this.header, this.records);
    await this.handle.write(head, 0, head.length, 0);
  }

  async #flush(): Promise<void> {
    await this.handle.writeFile(Buffer.concat(this.#lines));
    this.#lines = [];
  }
}
