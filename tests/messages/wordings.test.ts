import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import '../../src/interfaces/all-messages.js';
import { FIELD_LABELS } from '../../src/interfaces/console/app/lib/field-labels.js';
import { WORDINGS } from '../../src/messages/define.js';
import type { Place, Wording } from '../../src/messages/message.js';
import { render } from '../../src/messages/render.js';

const PLACES: Place[] = ['library', 'api', 'cli', 'console'];
const HAN = /\p{Script=Han}/u;
const COMMAND = /fund-ledger (?!if\b|to\b)[a-z]|(^|[\s(“"])--[a-z]|(GET|POST|PUT) \/api/;

/** Every parameter is 7, so whatever else a text holds came from its wording. */
const SEVENS = new Proxy({}, { get: () => 7 });

const said = (key: string, language: 'en' | 'zh', place: Place) =>
  render({ key, params: SEVENS }, { language, place, nameOf: (field) => `<${field}>` });

const isForCommandLineAlone = (wording: Wording) => 'cli' in wording && !wording.console;

test('every file of wordings is in the index, and needs nothing that the console cannot bundle', () => {
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('wording.ts'),
  );
  const index = readFileSync('src/interfaces/all-messages.ts', 'utf8');
  const listed = [...index.matchAll(/^import '(.*)\.js'/gm)].map(([, path]) =>
    relative('src', join('src/interfaces', `${path}.ts`)),
  );
  assert.equal(listed.sort(), files.sort());
  for (const file of files) {
    const imports = readFileSync(join('src', file), 'utf8').match(/^import (?!type).*/gm);
    assert.equal(
      imports?.filter((line) => !line.endsWith("/define.js';")),
      [],
      file,
    );
  }
});

test('every message is said whole, in both languages, in every place', () => {
  assert.ok(WORDINGS.size > 500);
  for (const key of WORDINGS.keys()) {
    for (const place of PLACES) {
      const [english, chinese] = [said(key, 'en', place), said(key, 'zh', place)];
      assert.not.match(
        english + chinese,
        /\{[#>]?\w+[;.|}]|undefined|\[object/,
        `${key}: ${english} ${chinese}`,
      );
      assert.not.match(
        chinese,
        /\p{Script=Han}[,;:]|\p{Script=Han}\.( |$)/u,
        `${key} has English marks: ${chinese}`,
      );
      // A command, or a text that is little more than its parameters, is the same in both.
      if (/[a-z]{2,} [a-z]{2,} [a-z]{2,}/.test(english.replace(/^fund-ledger .*/, '')))
        assert.match(chinese, HAN, `${key} is not in Chinese: ${chinese}`);
    }
  }
});

test('the console names no command, option or route, and has a label for each field that it names', () => {
  const faults = [...WORDINGS].flatMap(([key, wording]) => {
    if (isForCommandLineAlone(wording)) return [];
    const text = `${said(key, 'en', 'console')} ${said(key, 'zh', 'console')}`;
    const unlabelled = [...text.matchAll(/<(\w+)>/g)].filter(([, field]) => !(field in FIELD_LABELS));
    return COMMAND.test(text) || unlabelled.length > 0 ? [`${key}: ${text}`] : [];
  });
  assert.equal(faults, []);
});

test.run();
