// What docs/development.md says that the compiler refuses. One program holds it all, since each costs a second.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { ACCOUNT_EVENTS, KINDS } from '../../src/domain/kinds/registry.js';

const example = /```ts\n(import \{ z \}[^]*?)```/.exec(readFileSync('docs/development.md', 'utf8'))![1]!;

function altered(from: string | RegExp, to: string) {
  const text = example.replace(from, to);
  assert.is.not(text, example, `the example has no ${from}`);
  return text;
}

const VARIANTS = {
  whole: example,
  postings: altered(/ {6}postings: [^]*?\]\),\n/, ''),
  SharesLost: altered('EventsOf<{', 'EventsOf<{ SharesLost: object;'),
  audit: altered(/ {6}audit: .*\n/, ''),
  sheet: altered('  sheet: null,\n', ''),
  Money: altered("cost: '0.00'", 'cost: grant.qty'),
  ReadonlyMap: altered('customerOf(account);', 'account.portfolio.positions.clear();'),
};

/** Whether each line is refused. */
const MESSAGE_LINES = {
  "const say = messages('a', { b: ['{n|lot|lots}. {>confirmDate}.', '{n} 个，请{>confirmDate}。'] });": false,
  "new Failure(say.b({ n: 1, date: '2026-03-02' }));": false,
  "messages('a', { b: ['No Chinese.'] });": true,
  "messages('a', { b: ['Empty Chinese.', ''] });": true,
  "messages('a', { b: ['{qty} shares', '{amount} 份'] });": true,
  "messages('a', { b: { cli: ['{qty}', '{qty}'], console: ['{qty}', '份'] } });": true,
  'say.b({ n: 1 });': true,
  "say.b({ n: 'one', date: '2026-03-02' });": true,
  "say.b({ n: 1, date: '2026-03-02', other: 1 });": true,
  "new Failure('Bare prose.');": true,
};
const MESSAGES = resolve('src/messages/example.ts');
const MESSAGE_IMPORTS = "import { messages } from './define.js'; import { Failure } from './failure.js';";

const fileOf = (name: string) => resolve(`src/domain/kinds/grant/${name}.ts`);
const texts = new Map(Object.entries(VARIANTS).map(([name, text]) => [fileOf(name), text]));
texts.set(MESSAGES, [MESSAGE_IMPORTS, ...Object.keys(MESSAGE_LINES)].join('\n'));
const ACTIONS = resolve('src/domain/audit-actions.ts');
const actions = readFileSync(ACTIONS, 'utf8').replace('AuditAction =', "$& | 'shares_granted'");
const { options } = ts.convertCompilerOptionsFromJson(
  // The examples use none of Node's own types, which take long to read.
  { ...JSON.parse(readFileSync('tsconfig.json', 'utf8')).compilerOptions, types: [] },
  '.',
);
const host = ts.createCompilerHost(options);
host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
host.readFile = (file) => (file === ACTIONS ? actions : texts.get(file)) ?? ts.sys.readFile(file);
const program = ts.createProgram([...texts.keys()], options, host);

const errorsIn = (name: string) =>
  program
    .getSemanticDiagnostics(program.getSourceFile(fileOf(name)))
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
    .join('\n');

test('the kind that the manual shows compiles', () => assert.is(errorsIn('whole'), ''));

for (const part of ['postings', 'SharesLost', 'audit', 'sheet']) {
  test(`without its ${part} it does not`, () =>
    assert.match(errorsIn(part), `Property '${part}' is missing`));
}

test('nor with shares where money is due, or a change to the account', () => {
  assert.match(errorsIn('Money'), /'Shares' is not assignable to type 'Money/);
  assert.match(errorsIn('ReadonlyMap'), "'clear' does not exist on type 'ReadonlyMap");
});

test('a missing translation, a wrong parameter or bare prose does not compile', () => {
  const source = program.getSourceFile(MESSAGES)!;
  const refused = program
    .getSemanticDiagnostics(source)
    .map(({ start }) => source.getLineAndCharacterOfPosition(start!).line);
  assert.equal(
    Object.fromEntries(Object.keys(MESSAGE_LINES).map((line, at) => [line, refused.includes(at + 1)])),
    MESSAGE_LINES,
  );
});

test('no two kinds share the name of a command or of an event', () => {
  const commands = KINDS.flatMap((kind) => Object.keys(kind.commands));
  assert.equal([...new Set(commands)], commands);
  assert.equal(
    Object.keys(ACCOUNT_EVENTS),
    KINDS.flatMap((kind) => Object.keys(kind.events)),
  );
});

test.run();
