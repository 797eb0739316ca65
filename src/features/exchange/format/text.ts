import iconv from 'iconv-lite';
import { type FieldName, fieldOf, type Version } from './dictionary.js';

const ENCODING = 'gb18030';
const CONTROL_CHARACTERS = /\p{Cc}/gu;

export function encode(text: string): Buffer {
  return iconv.encode(text, ENCODING);
}

/** Bytes that are no character become U+FFFD. */
export function decode(bytes: Buffer): string {
  return iconv.decode(bytes, ENCODING).toWellFormed();
}

/** A control character could break a record in two, so text has none. */
export function printable(text: string): string {
  return text.toWellFormed().replace(CONTROL_CHARACTERS, ' ');
}

/** As many whole characters as fit in the field. It is for prose: an identifier that is cut names something else. */
export function shortened(version: Version, name: FieldName, text: string): string {
  const room = fieldOf(version, name)?.bytes ?? 0;
  const characters = [...printable(text)].slice(0, room);
  while (encode(characters.join('')).length > room) characters.pop();
  return characters.join('');
}
