import { defineCommand } from '../define.js';
import { terminal } from '../invocation.js';
import { print } from '../output.js';

export const command = defineCommand(
  'migrate',
  "Create or update MySQL's databases, tables, accounts and grants",
  'migrate',
).action(async () => {
  const { readSettings } = await import('../../../process/settings.js');
  const { migrate } = await import('../../../stores/tables/admin/migrate.js');
  const report = await migrate(readSettings(terminal.env));
  print(report, () =>
    report.engine === 'sqlite'
      ? 'The embedded tables are up to date.'
      : `MySQL is up to date.\nDatabases: ${report.databases.join(', ')}\nAccounts: ${report.accounts.join(', ')}`,
  );
});
