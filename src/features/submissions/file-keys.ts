import { createHash } from 'node:crypto';
import { isKeyUsed } from '../../domain/account/account.js';
import { groupIdOf } from '../../domain/ids.js';
import type { TradeRequest } from '../../domain/kinds/trade/requests.js';
import { groupBy } from '../../domain/slices.js';
import { compareText } from '../../domain/sorted.js';
import { DIRECT } from '../../domain/units.js';
import type { LedgerCore } from '../../ledger/core.js';
import { codeIn, sixDigitCode } from '../imports/sheet/fund-codes.js';
import { hashOf, type SheetContent } from '../imports/sheet/open-table.js';

const HASH_DIGITS = 32;

export interface TradeRow {
  readonly row: number;
  readonly request: TradeRequest;
  /** Why its account could not be asked whether it has the trade already. */
  readonly failure?: unknown;
}

export interface ReadRow {
  readonly row: number;
  readonly request: Omit<TradeRequest, 'client_request_id'> & { readonly client_request_id?: string };
}

/** A row without a key gets one from what all the file's rows say, however the file was saved or sorted. */
export function withKeys(rows: readonly ReadRow[]): TradeRow[] {
  if (rows.every(({ request }) => request.client_request_id !== undefined)) return rows as TradeRow[];
  const sorted = rows
    .map((each) => ({ ...each, says: contentsOf(each) }))
    .sort((a, b) => compareText(a.says, b.says));
  const hash = createHash('sha256');
  for (const { says } of sorted) hash.update(says);
  const digits = hash.digest('hex').slice(0, HASH_DIGITS);
  return sorted
    .map(({ row, request }, index) => {
      const client_request_id = request.client_request_id ?? `rows-${digits}-${index + 1}`;
      return { row, request: { ...request, client_request_id } as TradeRequest };
    })
    .sort((a, b) => a.row - b.row);
}

/** Funds and distributors count by their codes, so that importing a missing one changes no other row's key. */
function contentsOf({ request }: ReadRow): string {
  const fields = Object.entries(request).flatMap(([name, value]) => {
    if (value === undefined) return [];
    if (name.endsWith('product_id')) return [`${name}=${sixDigitCode(value) ?? codeIn(value) ?? value}`];
    return [`${name}=${name === 'distributor_id' ? value.replace(/^0+/, '') : value}`];
  });
  return JSON.stringify(fields.sort());
}

/**
 * Releases before 0.3.0 made their keys from the file's bytes. A row that is stored under such a key is asked for
 * as they read it, and so is a repeat.
 */
export async function withEarlierKeys(
  core: LedgerCore,
  content: SheetContent,
  trades: readonly TradeRow[],
): Promise<TradeRow[]> {
  const digits = (await hashOf(content)).slice(0, HASH_DIGITS);
  const asEarlier = ({ row, request }: TradeRow): TradeRow => {
    const earlier = { applied_at: undefined, on_large_redemption: undefined, distributor_id: DIRECT };
    const fields = Object.entries({ ...request, ...earlier, client_request_id: `file-${digits}-${row}` });
    return {
      row,
      request: Object.fromEntries(fields.filter(([, value]) => value !== undefined)) as TradeRequest,
    };
  };
  const replaced = new Map<number, TradeRow>();
  await core.pace(
    groupBy(trades, ({ request }) => request.customer_id),
    ([customerId, own]) =>
      core
        .inspect(customerId, (account) =>
          own.map(asEarlier).filter(({ request }) => isKeyUsed(account, groupIdOf(request))),
        )
        .catch((failure: unknown) => own.map((trade) => ({ ...trade, failure }))),
    {
      weightOf: ([, own]) => own.length,
      onResult: (found) => found.forEach((trade) => replaced.set(trade.row, trade)),
    },
  );
  return trades.map((trade) => replaced.get(trade.row) ?? trade);
}
