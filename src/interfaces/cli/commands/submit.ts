import type { Ledger } from '../../../create-ledger.js';
import type { TradeFile } from '../../../features/imports/trade-file.js';
import type { Caller } from '../../../ledger/caller.js';
import type { Pace } from '../../../ledger/pacing.js';
import { defineCommand } from '../define.js';
import { EXIT, failureOf } from '../failure.js';
import { readInput } from '../files.js';
import { everyItem } from '../lists.js';
import { note, print } from '../output.js';
import { withProgress } from '../progress.js';
import { withLedger } from '../session.js';
import { table } from '../layout.js';

/** After these, later rows would overtake one that may yet succeed. */
const STOPPING_CODES = [
  'IDEMPOTENCY_UNAVAILABLE',
  'LEDGER_UNAVAILABLE',
  'POLICY_MISMATCH',
  'BUSY',
  'LOT_CONFLICT',
];

interface Flags {
  readonly order?: boolean;
  readonly encoding?: string;
}

interface RowOutcome {
  readonly row: number;
  readonly client_request_id: string;
  /** The group's status, or `refused`. */
  readonly status: string;
  readonly replayed?: boolean;
  readonly group_id?: string;
  readonly error_code?: string;
  readonly message?: string;
}

export const command = defineCommand(
  'submit',
  'Run the trades in a file, in order. Submitting it again doubles nothing',
  'submit trades.csv',
  'submit orders.xlsx --order',
)
  .argument('<file>', 'CSV, xlsx, JSON or JSON Lines, with the fields of a trade as its columns')
  .option('--order', 'place orders instead of trading at the latest NAVs')
  .option('--encoding <name>', "the file's encoding, if it is guessed wrongly")
  .action(async (path: string, { order = false, encoding }: Flags) => {
    const { readTradeFile } = await import('../../../features/imports/trade-file.js');
    const bytes = await readInput(path);
    await withLedger(async (ledger, caller) => {
      const productIds = (await everyItem((page) => ledger.products(page))).map((fund) => fund.product_id);
      const { trades, warnings } = await readTradeFile(bytes, { encoding, productIds });
      warnings.forEach((warning) => note(`warning: ${warning}`));
      report(
        trades.length,
        await submitAll(ledger.services.core.pace, trades, (trade) =>
          submitOne(ledger, caller, order, trade),
        ),
      );
    });
  });

type Trade = TradeFile['trades'][number];

/** The ledger keeps each account's rows in order. */
async function submitAll(
  pace: Pace,
  trades: Trade[],
  submit: (trade: Trade) => Promise<RowOutcome>,
): Promise<RowOutcome[]> {
  const outcomes: RowOutcome[] = [];
  const stop = new AbortController();
  const onResult = (outcome: RowOutcome): void => {
    outcomes.push(outcome);
    if (outcome.status === 'processing' || STOPPING_CODES.includes(outcome.error_code ?? '')) stop.abort();
  };
  await withProgress('Submitting', (advance) =>
    pace(trades, submit, {
      onResult,
      onProgress: (done) => advance(done, trades.length),
      signal: stop.signal,
    }),
  ).catch((error: unknown) => {
    if (error !== stop.signal.reason) throw error;
  });
  return outcomes;
}

async function submitOne(
  ledger: Ledger,
  caller: Caller,
  asOrder: boolean,
  { row, request }: Trade,
): Promise<RowOutcome> {
  const { client_request_id } = request;
  try {
    const { result, replayed } = await (asOrder
      ? ledger.placeOrder(request, caller)
      : ledger.trade(request, caller));
    return { row, client_request_id, status: result.status, replayed, group_id: result.group_id };
  } catch (error) {
    return { row, client_request_id, status: 'refused', ...failureOf(error) };
  }
}

function report(rows: number, results: RowOutcome[]): void {
  const refused = results.filter(({ status }) => status === 'refused');
  const unknown = results.filter(({ status }) => status === 'processing');
  const repeated = results.filter(({ replayed }) => replayed).length;
  const accepted = results.length - refused.length - unknown.length - repeated;
  const unsent = rows - results.length;
  const counts = { rows, accepted, repeated, refused: refused.length, unknown: unknown.length, unsent };
  if (refused.length > 0) process.exitCode = EXIT.refused;
  if (unknown.length > 0) process.exitCode = EXIT.unknown;
  print({ ...counts, results }, () => [
    table(refused, { Row: 'row', Refused: 'error_code', Why: 'message' }),
    table(unknown, { Row: 'row', 'Outcome unknown, under the key': 'client_request_id' }),
    `Rows: ${rows}. Accepted: ${accepted}. Done before: ${repeated}. Refused: ${refused.length}.`,
    unknown.length + unsent > 0 &&
      `Unknown: ${unknown.length}. Not sent: ${unsent}. Submit the same file again, unchanged, to finish it.`,
  ]);
}
