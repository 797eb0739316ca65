import { InvalidArgumentError } from 'commander';
import { defineCommand } from '../define.js';
import { EXIT } from '../failure.js';
import { terminal } from '../invocation.js';
import { print } from '../output.js';
import { withLedger } from '../session.js';
import { inWords } from '../voice.js';
import { say } from '../wording.js';

/** How long the last lines of the log may wait for their reader. */
const FLUSH_MS = 1000;

interface Flags {
  readonly port: number;
  readonly host: string;
  readonly demo?: boolean;
  readonly projections: boolean;
}

export const command = defineCommand(
  'serve',
  'Run the API, the console and the projections',
  'serve --demo',
  'serve --host 0.0.0.0 --port 8080',
)
  .option('--port <number>', 'the port; 0 picks a free one', portOf, 3000)
  .option('--host <address>', 'the address to listen on', hostOf, '127.0.0.1')
  .option('--demo', 'load the sample funds and customers, unless the ledger holds other data')
  .option('--no-projections', 'leave the tables to another process')
  .action(async ({ port, host, demo, projections }: Flags) => {
    // Until it listens there is nothing to finish, and every store survives being cut off.
    let stop = (): void => process.exit(EXIT.done);
    // The handlers stay, since Ctrl-C under npm arrives twice, and the second must not cut the first one's work short.
    for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop());
    const { startServer } = await import('../../http/server.js');
    const { startUpkeep } = await import('../../../features/operations/upkeep.js');
    const { startWebhooks } = await import('../../../features/webhooks/sender.js');
    if (demo)
      terminal.env.EXCHANGE_TA_CODE ||= (await import('../../../features/imports/demo.js')).DEMO_REGISTRAR;
    await withLedger(
      async (ledger) => {
        const invite = demo ? await (await import('../demo.js')).prepareDemo(ledger) : undefined;
        const server = await startServer(ledger, { port, host });
        const invitation = invite?.(server.url);
        print({ url: server.url, ...invitation?.fields }, () => [
          `fund-ledger is listening on ${server.url}`,
          ...(invitation?.text ?? []),
        ]);
        const stopUpkeep = startUpkeep(ledger.services);
        const stopWebhooks = startWebhooks(ledger.services);
        await new Promise<void>((resolve) => (stop = resolve));
        await Promise.all([server.close(), stopUpkeep(), stopWebhooks()]);
      },
      { projections: projections || 'elsewhere', ifAbsent: 'create', isServer: true },
    ).finally(() => setTimeout(() => process.exit(), FLUSH_MS).unref());
  });

function portOf(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError(inWords(say.port()));
}

/** Node takes an empty address, such as an unset shell variable, for every interface. */
function hostOf(text: string): string {
  if (text !== '') return text;
  throw new InvalidArgumentError(inWords(say.host()));
}
