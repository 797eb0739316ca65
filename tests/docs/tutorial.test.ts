import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import type { Duplex } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { test } from 'uvu';
import * as assert from 'uvu/assert';
import { CLI_ARGS, runCli } from '../support/cli.js';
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

/** The conversions go through the page's own function, as processes. The rest are handed over, since that is far cheaper. */
const HAND_OVER = String.raw`
eval "own_$(declare -f fund-ledger)"
fund-ledger() {
  if [ "$1" = convert ]; then own_fund-ledger "$@"; return; fi
  { printf '%s\t' "$PWD" "$NOW" "$@"; echo; } >&3
  IFS= read -rd '' printed <&3
  read -r code <&3
  printf %s "$printed"
  return "$code"
}
`;

/** Runs each command that the shell hands over, in the shell's folder and at its time. */
async function runCommandsOf(shell: Duplex) {
  const { now } = Date;
  for await (const line of createInterface(shell)) {
    const [folder, time, ...args] = line.split('\t').slice(0, -1);
    Date.now = () => Date.parse(time);
    const { code, stdout, stderr } = await runCli(args, {}, folder).finally(() => (Date.now = now));
    shell.write(`${stderr}${stdout}\0${code}\n`);
  }
}

test('the commands of docs/tutorial.md print what the page shows', async () => {
  // The dependencies are there already, and the tests' own build of the CLI stands in for the one in dist.
  const [install, ...steps] = stepsOf(read('docs/tutorial.md'));
  assert.is(install.commands, 'npm run setup\n');
  const built = `"$CLONE/${JSON.parse(read('package.json')).bin['fund-ledger']}"`;
  const [setUp, ...rest] = steps.map(({ commands }) => `${commands}printf '${END_OF_STEP}'\n`);
  assert.ok(setUp.includes(built), `The page does not run ${built}`);
  const script = [setUp.replace(built, CLI_ARGS.map((arg) => `'${arg}'`).join(' ')), HAND_OVER, ...rest];

  const shell = spawn('bash', ['-ec', `exec 2>&1\n${script.join('')}`], {
    cwd: clone,
    env: { PATH: process.env.PATH, TMPDIR: tempFolder() },
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const [[status], stdout] = await Promise.all([
    once(shell, 'close'),
    text(shell.stdout!),
    runCommandsOf(shell.stdio[3] as Duplex),
  ]);
  assert.is(status, 0, stdout);
  const printed = stdout.split(END_OF_STEP);
  const wrong = steps.flatMap(({ shown }, index) =>
    patternOf(shown).test(printed[index]) ? [] : [`The page shows:\n${shown}It printed:\n${printed[index]}`],
  );
  assert.ok(wrong.length === 0, wrong.join('\n'));
});

test.run();
