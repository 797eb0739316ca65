import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI_ARGS } from '../support/cli.js';
import { tempFolder } from '../support/temp-folder.js';

// The page's figures were worked out from docs/rules.md. It sets its own clock, so today's date does not matter.

const clone = fileURLToPath(new URL('../..', import.meta.url));
const read = (name: string) => readFileSync(`${clone}/${name}`, 'utf8');
const END_OF_STEP = '=== end of step ===\n';

/** Each `sh` block, with the `text` block that follows it. Without one, the commands must print nothing. */
function stepsOf(page: string) {
  const blocks = [...page.matchAll(/^```(\w+)\n([^]*?)^```$/gm)];
  return blocks.flatMap(([, language, commands], index) => {
    const next = blocks[index + 1];
    return language === 'sh' ? [{ commands, shown: next?.[1] === 'text' ? next[2] : '' }] : [];
  });
}

/** `…` on the page stands for any text. */
function patternOf(shown: string) {
  const pieces = shown.split('…').map((piece) => piece.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return new RegExp(`^${pieces.join('[^]*')}$`);
}

test('the commands of docs/tutorial.md print what the page shows', () => {
  // The dependencies are there already, and the tests' own build of the CLI stands in for the one in dist.
  const [install, ...steps] = stepsOf(read('docs/tutorial.md'));
  assert.is(install.commands, 'npm run setup\n');
  const built = `"$CLONE/${JSON.parse(read('package.json')).bin['fund-ledger']}"`;
  const script = steps.map(({ commands }) => `${commands}printf '${END_OF_STEP}'\n`).join('');
  assert.ok(script.includes(built), `The page does not run ${built}`);

  const { status, stdout } = spawnSync(
    'bash',
    ['-ec', `exec 2>&1\n${script.replace(built, CLI_ARGS.map((arg) => `'${arg}'`).join(' '))}`],
    { cwd: clone, env: { PATH: process.env.PATH, TMPDIR: tempFolder() }, encoding: 'utf8' },
  );
  assert.is(status, 0, stdout);
  const printed = stdout.split(END_OF_STEP);
  const wrong = steps.flatMap(({ shown }, index) =>
    patternOf(shown).test(printed[index]) ? [] : [`The page shows:\n${shown}It printed:\n${printed[index]}`],
  );
  assert.ok(wrong.length === 0, wrong.join('\n'));
});

test.run();
