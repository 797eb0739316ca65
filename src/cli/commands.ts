import type { Command } from 'commander';

/** In the order of `--help`. Each file exports `command`. */
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  policy: () => import('./commands/policy.js'),
  convert: () => import('./commands/convert.js'),
  subscribe: () => import('./commands/subscribe.js'),
  redeem: () => import('./commands/redeem.js'),
  cancel: () => import('./commands/cancel.js'),
  submit: () => import('./commands/submit.js'),
  holdings: () => import('./commands/holdings.js'),
  confirm: () => import('./commands/confirm.js'),
  expire: () => import('./commands/expire.js'),
  status: () => import('./commands/status.js'),
  migrate: () => import('./commands/migrate.js'),
};

/** Only the command that was named, so that it starts quickly. Help and a mistyped name need them all. */
export function loadCommands(name: string | undefined): Promise<Command[]> {
  const all = Object.entries(COMMANDS);
  const named = all.filter(([each]) => each === name);
  return Promise.all((named.length > 0 ? named : all).map(async ([, load]) => (await load()).command));
}
