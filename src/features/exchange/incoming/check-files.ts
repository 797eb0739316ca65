import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Catalog } from '../../../domain/catalog/catalog.js';
import { LedgerError } from '../../../domain/errors.js';
import type { Application } from '../../../domain/kinds/application/events.js';
import { compareText } from '../../../domain/sorted.js';
import { DIRECT } from '../../../domain/units.js';
import type { Message } from '../../../messages/message.js';
import { fileError } from '../../../process/file-error.js';
import { stateOf } from '../../audit/export/take-name.js';
import { quoted } from '../../imports/sheet/problems.js';
import { HEADER_LINE, type Header } from '../format/header.js';
import { parseFileName } from '../format/names.js';
import { fileProblem } from '../format/problem.js';
import { openFile, type DataFile } from '../format/read.js';
import type { ExchangeRecord } from '../format/record.js';
import { part } from '../format/wording.js';
import { say } from '../wording.js';

/** A file of applications that has been read to its end. */
export interface CheckedFile {
  readonly path: string;
  readonly name: string;
  readonly type: Application['file_type'];
  readonly distributor_id: string;
  readonly date: string;
  readonly records: number;
  /** Tells if it has changed since. */
  readonly state: string | undefined;
}

/** Without these, no record could be answered. */
const NEEDED_FIELDS = ['AppSheetSerialNo', 'BusinessCode'] as const;

/** The files that some paths lead to, by date and with 01 before 03. It rejects unless all are whole, and ours. */
export async function checkFiles(
  paths: readonly string[],
  registrar: string,
  catalog: Catalog,
): Promise<{ files: CheckedFile[]; warnings: Message[] }> {
  const files: CheckedFile[] = [];
  const warnings: Message[] = [];
  const seen = new Set<string>();

  async function check(path: string, isNamed: boolean): Promise<void> {
    if (seen.has(resolve(path))) return;
    seen.add(resolve(path));
    const [name, state] = [basename(path), stateOf(path)];
    const file = await openFile(bytesOf(path), name);
    if (file.kind === 'index') {
      checkParties(name, file.header, registrar, catalog);
      for (const listed of await listedPaths(path, file.files)) await check(listed, false);
      return;
    }
    try {
      checkParties(name, file.header, registrar, catalog);
      const { type, sender: distributor_id, date } = file.header;
      if (type === '01' || type === '03') {
        await checkRecords(name, file);
        files.push({ path, name, type, distributor_id, date, records: file.count, state });
      } else if (isNamed)
        throw fileProblem(
          name,
          HEADER_LINE.type,
          part.fileType(),
          say.notApplications({ type: quoted(type) }),
        );
      else warnings.push(say.passedOver({ name }));
    } finally {
      await file.close();
    }
  }

  for (const path of paths) {
    const stats = await stat(path).catch((error: unknown) => Promise.reject(fileError('read', path, error)));
    if (!stats.isDirectory()) await check(path, true);
    else for (const each of await filesIn(path)) await check(each, false);
  }
  const orderOf = ({ date, type, name }: CheckedFile): string => `${date} ${type} ${name}`;
  return { files: files.sort((a, b) => compareText(orderOf(a), orderOf(b))), warnings };
}

export async function* recordsOf({ path, name, state }: CheckedFile): AsyncGenerator<ExchangeRecord> {
  if (stateOf(path) !== state) throw new LedgerError('STATE_CONFLICT', say.changed({ name }));
  yield* ((await openFile(bytesOf(path), name)) as DataFile).records;
}

async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* createReadStream(path);
  } catch (error) {
    throw fileError('read', path, error);
  }
}

async function checkRecords(name: string, { fields, records }: DataFile): Promise<void> {
  const lacking = NEEDED_FIELDS.find((field) => !fields.includes(field));
  for await (const { line } of records)
    if (lacking) throw fileProblem(name, line, lacking, say.fieldNotListed());
}

function checkParties(name: string, { sender, receiver }: Header, registrar: string, catalog: Catalog): void {
  if (receiver !== registrar) {
    const problem = say.otherRegistrar({ receiver: quoted(receiver), registrar });
    throw fileProblem(name, HEADER_LINE.receiver, part.receiver(), problem);
  }
  if (sender === DIRECT || !catalog.distributors.has(sender)) {
    const problem = say.unknownSender({ sender: quoted(sender) });
    throw fileProblem(name, HEADER_LINE.sender, part.sender(), problem);
  }
}

/** A transfer between systems may change the case of a name. */
async function listedPaths(index: string, names: readonly string[]): Promise<string[]> {
  const beside = await readdir(dirname(index));
  return names.map((name) => {
    const found = beside.includes(name)
      ? name
      : beside.find((each) => each.toUpperCase() === name.toUpperCase());
    if (found) return join(dirname(index), found);
    const message = say.notBesideIndex({ index: basename(index), name });
    throw new LedgerError('VALIDATION_FAILED', message, { file: basename(index) });
  });
}

async function filesIn(folder: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => parseFileName(name));
  if (names.length > 0) return names.sort().map((name) => join(folder, name));
  throw new LedgerError('VALIDATION_FAILED', say.noFiles({ folder: basename(folder) }));
}
