import { decimal } from '../../../../domain/decimal.js';

// Each reader takes a number as the pages print it, and gives it as the API takes it. It stays text throughout.

const WRITTEN = /^(\d+|[1-9]\d{0,2}(,\d{3})+|(?=\.\d))(\.\d*)?$/;

/** Undefined for whatever could be read in two ways: 1,5 is neither 15 nor 1.5. */
export function readNumber(typed: string): string | undefined {
  return plain(halfWidth(typed).replace(/^[¥￥]\s*|\s*[元份]$/g, ''));
}

/** 80%, 0.8 and 8折 are one rate. A bare 80 could be any of several, so it is undefined. */
export function readRate(typed: string): string | undefined {
  const [, digits = '', unit = ''] = /^(.*?)\s*([%折]?)$/.exec(halfWidth(typed)) ?? [];
  const number = plain(digits);
  const rate = number && decimal(number).times({ '%': '0.01', 折: '0.1' }[unit] ?? '1');
  return rate && rate.lte(1) ? rate.toFixed() : undefined;
}

/** Only the forms that a Chinese keyboard types. Normalising all of the text would turn 10² into 102. */
export function halfWidth(typed: string): string {
  return typed
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replaceAll('。', '.')
    .trim();
}

function plain(text: string): string | undefined {
  if (!WRITTEN.test(text)) return undefined;
  return text.replaceAll(',', '').replace(/^\./, '0.').replace(/\.$/, '');
}
