import type { Command } from 'commander';

/** In the order of `--help`. Each file exports `command`. */
const COMMANDS: Record<string, () => Promise<{ command: Command }>> = {
  serve: () => import('./commands/serve.js'),
  token: () => import('./commands/token.js'),
  policy: () => import('./commands/policy.js'),
  template: () => import('./commands/template.js'),
  import: () => import('./commands/import.js'),
  convert: () => import('./commands/convert.js'),
  subscribe: () => import('./commands/subscribe.js'),
  redeem: () => import('./commands/redeem.js'),
  cancel: () => import('./commands/cancel.js'),
  submit: () => import('./commands/submit.js'),
  reverse: () => import('./commands/reverse.js'),
  transfer: () => import('./commands/transfer.js'),
  exchange: () => import('./commands/exchange.js'),
  customers: () => import('./commands/customers.js'),
  holdings: () => import('./commands/holdings.js'),
  account: () => import('./commands/account.js'),
  'dividend-method': () => import('./commands/dividend-method.js'),
  freeze: () => import('./commands/freeze.js'),
  freezes: () => import('./commands/freezes.js'),
  release: () => import('./commands/release.js'),
  distributors: () => import('./commands/distributors.js'),
  fund: () => import('./commands/fund.js'),
  calendar: () => import('./commands/calendar.js'),
  actions: () => import('./commands/actions.js'),
  income: () => import('./commands/income.js'),
  evening: () => import('./commands/evening.js'),
  confirm: () => import('./commands/confirm.js'),
  carry: () => import('./commands/carry.js'),
  expire: () => import('./commands/expire.js'),
  'sign-off': () => import('./commands/sign-off.js'),
  correction: () => import('./commands/correction.js'),
  groups: () => import('./commands/groups.js'),
  movements: () => import('./commands/movements.js'),
  'audit-log': () => import('./commands/audit-log.js'),
  report: () => import('./commands/report.js'),
  statement: () => import('./commands/statement.js'),
  register: () => import('./commands/register.js'),
  settlement: () => import('./commands/settlement.js'),
  reconcile: () => import('./commands/reconcile.js'),
  replay: () => import('./commands/replay.js'),
  verify: () => import('./commands/verify.js'),
  seal: () => import('./commands/seal.js'),
  export: () => import('./commands/export.js'),
  restore: () => import('./commands/restore.js'),
  status: () => import('./commands/status.js'),
  migrate: () => import('./commands/migrate.js'),
  rebuild: () => import('./commands/rebuild.js'),
  mcp: () => import('./commands/mcp.js'),
};

/** Only the command that was named, so that it starts quickly. Help and a mistyped name need them all. */
export function loadCommands(name: string | undefined): Promise<Command[]> {
  const all = Object.entries(COMMANDS);
  const named = all.filter(([each]) => each === name);
  return Promise.all((named.length > 0 ? named : all).map(async ([, load]) => (await load()).command));
}
