import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { validationFailed } from '../../domain/errors.js';
import type { WriteReport } from '../../features/exchange/schemas.js';
import { say } from '../../features/exchange/wording.js';
import { MAX_ZIP_BYTES, tooLargeForZip, unzipInto, zipOf } from '../../features/exchange/zip.js';
import { Reply } from './reply.js';
import { readBody } from './request.js';
import { asUpload } from './upload.js';

// Exchange files may be larger than memory, so they pass through a temporary folder.

const newFolder = (): Promise<string> => mkdtemp(join(tmpdir(), 'fund-ledger-'));
const remove = (folder: string): Promise<void> => rm(folder, { recursive: true, force: true });

/** The name is only for messages. What is left of it is short, leads to no other folder, and has no space. */
const safeName = (name: string): string => name.slice(-60).replace(/^\.|[^\p{L}\p{N}.-]/gu, '_');

/** Gives `work` the path of the body, or of a folder with its files if it is a zip. */
export function withReceivedFiles<Value>(
  request: IncomingMessage,
  fileName: string | undefined,
  work: (path: string) => Promise<Value>,
): Promise<Value> {
  return asUpload(request, async () => {
    const folder = await newFolder();
    try {
      const [body, files] = [
        join(folder, fileName ? safeName(fileName) : 'The file'),
        join(folder, 'The zip'),
      ];
      let [start, bytes] = ['', 0];
      const counted = async function* (): AsyncGenerator<Buffer> {
        for await (const piece of piecesOf(request)) {
          if (start.length < 2) start += piece.toString('latin1', 0, 2);
          if ((bytes += piece.length) > MAX_ZIP_BYTES) throw tooLargeForZip();
          yield piece;
        }
      };
      await writeFile(body, counted());
      if (!start.startsWith('PK')) return await work(body);
      await mkdir(files);
      await unzipInto(files, body);
      return await work(files);
    } finally {
      await remove(folder);
    }
  });
}

/** The files are complete before the answer begins, so a refusal is an ordinary error. */
export async function zipReply(
  name: string,
  write: (folder: string) => Promise<WriteReport>,
): Promise<Reply> {
  const folder = await newFolder();
  try {
    const names = (await write(folder)).files.map((file) => file.name);
    const zip = Readable.from(zipOf(folder, names)).once(
      'close',
      () => void remove(folder).catch(() => undefined),
    );
    return new Reply(200, zip, {
      'Content-Type': 'application/zip',
      'Content-Disposition': `attachment; filename="${name}"`,
    });
  } catch (error) {
    await remove(folder);
    throw error;
  }
}

async function* piecesOf(request: IncomingMessage): AsyncGenerator<Buffer, void, void> {
  if (Number(request.headers['content-length']) > MAX_ZIP_BYTES) throw tooLargeForZip();
  if (request.readableEnded) {
    // A host's own parser has read it.
    const body = await readBody(request, MAX_ZIP_BYTES);
    if (Buffer.isBuffer(body)) return yield body;
    throw validationFailed({ field: 'Content-Type', message: say.notBytes() });
  }
  try {
    yield* request.iterator({ destroyOnReturn: false });
  } catch {
    throw validationFailed({ field: 'body', message: say.bodyCutShort() });
  }
}
