import { firstToDo } from '../../features/setup/first-to-do.js';
import type { Setup, SetupStep } from '../../features/setup/schemas.js';
import { headed } from './file-reports.js';
import { say, stepState } from './file-wording.js';
import { table } from './layout.js';
import type { Block } from './output.js';
import { inWords } from './voice.js';

/** Nothing once there is nothing to do. */
export function describeSetup(setup: Setup | null): Block[] {
  const next = firstToDo(setup);
  if (!setup || !next) return [];
  const columns = headed<SetupStep>({
    step: 'step',
    state: (it) => inWords(stepState[it.state]()),
    kind: 'kind',
    note: 'message',
  });
  return [
    setup.ready ? say.partlyReady() : say.notReady(),
    table(setup.steps, columns),
    say.howToImport({ kind: next.kind }),
  ];
}
