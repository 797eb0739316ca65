import { validationFailed } from '../../../domain/errors.js';
import { quoted } from '../../imports/sheet/problems.js';
import { compactDate, expandedDate, type Header } from './header.js';
import { say } from './wording.js';

type Parties = Omit<Header, 'version'>;

export type FileName =
  | (Parties & { readonly kind: 'data'; readonly type: string })
  | (Parties & { readonly kind: 'index'; readonly prefix: string });

// A code has no underscore, which separates the parts of a name, and nothing that leads to another folder.
const CODE = '[0-9A-Z][0-9A-Z.-]*';
const PARTIES = `(?<sender>${CODE})_(?<receiver>${CODE})_(?<day>\\d{8})`;
const ENDING = '(?:_\\d+)?\\.TXT';
const WHOLE_CODE = new RegExp(`^${CODE}$`, 'i');
const DATA_NAME = new RegExp(`^OFD_${PARTIES}_(?<type>[0-9A-Z]{2})${ENDING}$`, 'i');
const INDEX_NAME = new RegExp(`^(?<prefix>OF(?!D)[A-Z])_${PARTIES}${ENDING}$`, 'i');

export function dataFileName(file: Parties & { readonly type: string }): string {
  return `OFD_${partiesIn(file)}_${file.type}.TXT`;
}

export function indexFileName(file: Parties & { readonly prefix: 'OFI' | 'OFJ' }): string {
  return `${file.prefix}_${partiesIn(file)}.TXT`;
}

/** Takes a name without its folder, in any case, and with or without a batch suffix such as `_001`. */
export function parseFileName(name: string): FileName | undefined {
  const parts = (DATA_NAME.exec(name) ?? INDEX_NAME.exec(name))?.groups ?? {};
  const { sender = '', receiver = '', day = '', prefix = '', type } = parts;
  const date = expandedDate(day);
  if (date === undefined) return undefined;
  return type === undefined
    ? { kind: 'index', prefix: prefix.toUpperCase(), sender, receiver, date }
    : { kind: 'data', sender, receiver, date, type: type.toUpperCase() };
}

function partiesIn({ sender, receiver, date }: Parties): string {
  for (const [field, code] of Object.entries({ sender, receiver })) {
    if (!WHOLE_CODE.test(code))
      throw validationFailed({ field, message: say.badCode({ code: quoted(code) }) });
  }
  return `${sender}_${receiver}_${compactDate(date)}`;
}
