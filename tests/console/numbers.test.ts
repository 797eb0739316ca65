import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { readNumber, readRate } from '../../src/interfaces/console/app/lib/numbers.js';

function check(read: typeof readNumber, taken: Record<string, string>, refused: string[]) {
  for (const [typed, plain] of Object.entries(taken)) assert.is(read(typed), plain, typed);
  for (const typed of refused) assert.is(read(typed), undefined, typed);
}

test('a number is taken as the pages print it, with every digit, and never guessed at', () => {
  const taken = {
    '15,000.00': '15000.00',
    ' ¥1,234.5 ': '1234.5',
    '￥１５，０００。５０元': '15000.50',
    '100 份': '100',
    '.5': '0.5',
    '7.': '7',
    '9,007,199,254,740,993.01': '9007199254740993.01',
  };
  check(readNumber, taken, [
    '',
    '.',
    '1,5',
    '1.000,50',
    '0,500',
    '1,0000',
    '1 000',
    '1e3',
    '-1',
    '10²',
    '5万',
    '80%',
  ]);
});

test('a rate is a percentage, a fraction or tenths, and a bare 80 is none of them', () => {
  const taken = {
    '80%': '0.8',
    '８０．５％': '0.805',
    '0.07 %': '0.0007',
    '0.8': '0.8',
    '1': '1',
    '0': '0',
    '8.5折': '0.85',
  };
  check(readRate, taken, ['', '%', '80', '1.5', '101%', '85折', '0,8', '80%%']);
});

test.run();
